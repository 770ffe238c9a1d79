import { formatCount } from './text.ts';

const REDRAW_MILLISECONDS = 100;
const BAR_WIDTH = 20;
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
    else process.stderr.write(`${text}\n`);
  }
  const isDue = () => performance.now() - shownAt >= (redraws ? REDRAW_MILLISECONDS : LOG_MILLISECONDS);
  function count(label: string, done: number, total: number): void {
    if (isDue()) show(`${label}: ${formatCount(done)} of ${formatCount(total)}`);
  }
  function bar(label: string, done: number, total: number): void {
    const filled = '#'.repeat((BAR_WIDTH * done) / total).padEnd(BAR_WIDTH, '-');
    if (isDue()) show(`${label} [${filled}] ${Math.floor((100 * done) / total)}%`);
  }
  return { show, count, bar, clear };
}
