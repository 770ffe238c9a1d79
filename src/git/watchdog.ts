import { SkillsiteError } from '../model/errors.ts';

export interface Watchdog {
  signal: AbortSignal;
  /** Tells it that the other side is still sending. */
  feed(): void;
}

/** A transfer that drips for ever is ended after this many timeouts. */
const MOST_TIMEOUTS = 30;

/** Runs a transfer from `label`, and aborts it once nothing has arrived for `seconds`. */
export async function withWatchdog<Result>(
  label: string,
  seconds: number,
  transfer: (watchdog: Watchdog) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abortAfter = (wait: number, fault: string) =>
    setTimeout(() => {
      controller.abort(
        new SkillsiteError(
          `Fetching ${label} timed out: ${fault} ${wait} s.`,
          'Check the network, or allow longer with --timeout.',
        ),
      );
    }, wait * 1000);
  const silence = abortAfter(seconds, 'nothing arrived for');
  const total = abortAfter(seconds * MOST_TIMEOUTS, 'it had not finished after');
  try {
    return await transfer({ signal: controller.signal, feed: () => silence.refresh() });
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    clearTimeout(silence);
    clearTimeout(total);
  }
}
