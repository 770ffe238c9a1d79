import { formatCount } from '../model/text.ts';
import { tell } from './output.ts';

const REDRAW_MILLISECONDS = 100;
const LOG_MILLISECONDS = 5000;

/** One line that redraws itself on a terminal. In a log, a plain line every few seconds. */
export function createProgress() {
  const redraws = process.stderr.isTTY && !process.env.CI && process.env.TERM !== 'dumb';
  let shownAt = performance.now();
  function clear(): void {
    if (redraws) process.stderr.write('\r\u001b[K');
  }
  function show(text: string): void {
    shownAt = performance.now();
    clear();
    if (redraws) process.stderr.write(text);
    else tell(text);
  }
  function count(label: string, done: number, total: number): void {
    const isDue = performance.now() - shownAt >= (redraws ? REDRAW_MILLISECONDS : LOG_MILLISECONDS);
    if (isDue) show(`${label}: ${formatCount(done)} of ${formatCount(total)}`);
  }
  return { show, count, clear };
}
