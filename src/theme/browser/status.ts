const STALL_MILLISECONDS = 6000;

export type Say = (text: string, state?: 'waiting' | 'failed') => void;

/** A line that says how a download is going. It offers to try again after a failure, and after a long wait. */
export function statusLine(line: Element, button: HTMLElement, retry: () => void): Say {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStalled = false;
  // A request that hangs would also hold up a second one for the same file. The address has all of the state.
  button.addEventListener('click', () => (isStalled ? location.reload() : retry()));
  addEventListener('online', () => button.hidden || isStalled || retry());

  return (text, state) => {
    clearTimeout(timer);
    line.textContent = text;
    isStalled = false;
    button.hidden = state !== 'failed';
    if (state !== 'waiting') return;
    timer = setTimeout(() => {
      line.append(' This is taking long.');
      isStalled = true;
      button.hidden = false;
    }, STALL_MILLISECONDS);
  };
}
