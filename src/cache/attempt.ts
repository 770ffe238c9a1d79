/** A cache that cannot be read or written costs only speed, so its faults are not errors. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
