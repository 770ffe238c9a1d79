let count = 0;

/** Says that work was cut short by the clock, so that another run could give another result. */
export function noteTimeout(): void {
  count++;
}

/** A result must not be stored if this changed while it was being made. */
export function timeoutCount(): number {
  return count;
}
