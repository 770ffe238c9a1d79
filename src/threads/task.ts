// A task is a function of plain data, so any thread gives the same result.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Thread } from './thread.ts';

/** Each thread loads and compiles the code again, and takes some 100 MB. */
const MOST_THREADS = 7;
/** Less work than this is done before a thread could start. */
const SIZE_FOR_A_THREAD = 400_000;
/** Enough that a thread has work while this one is busy with a task of its own. */
const BACKLOG = 6;

interface TaskOptions<Input> {
  /** A module that calls `answerRequests` with the same function. */
  entry: URL;
  /** Roughly the length of the text that a call works on. */
  sizeOf(input: Input): number;
  /** Such calls all go to one thread, so that no other loads the code that they need. */
  needsMoreCode?(input: Input): boolean;
}

/** Shares the calls of `make` among the cores. This thread takes its part, and the others end when idle. */
export function onEveryCore<Input, Result>(
  make: (input: Input) => Result | Promise<Result>,
  { entry, sizeOf, needsMoreCode }: TaskOptions<Input>,
): (input: Input) => Promise<Result> {
  const waiting: { input: Input; isForFirst: boolean; settle(result: Promise<Result>): void }[] = [];
  const threads: Thread<Input, Result>[] = [];
  let [sizeSoFar, unsettled, isWorking] = [0, 0, false];

  function next(thread?: Thread<Input, Result>) {
    const at = waiting.findIndex(({ isForFirst }) => !isForFirst || thread === threads[0]);
    return at === -1 ? undefined : waiting.splice(at, 1)[0];
  }

  function handOut(): void {
    for (const thread of threads) {
      for (let call; thread.backlog < BACKLOG && (call = next(thread));) call.settle(thread.ask(call.input));
    }
  }

  async function work(): Promise<void> {
    isWorking = true;
    for (;;) {
      // Answers, Ctrl-C and freeing the parser's memory all wait for the event loop to turn.
      await setImmediate();
      handOut();
      const call = next();
      if (!call) break;
      const result = Promise.resolve(call.input).then(make);
      call.settle(result);
      await result.catch(() => undefined);
    }
    isWorking = false;
  }

  async function endWhenIdle(): Promise<void> {
    await setImmediate();
    if (unsettled === 0) for (const thread of threads.splice(0)) thread.end();
    if (unsettled === 0) sizeSoFar = 0;
  }

  return (input) => {
    unsettled++;
    sizeSoFar += sizeOf(input);
    const wanted = Math.min(MOST_THREADS, availableParallelism() - 1, sizeSoFar / SIZE_FOR_A_THREAD);
    if (threads.length + 1 <= wanted) threads.push(new Thread(entry));
    const result = new Promise<Result>((settle) =>
      waiting.push({ input, isForFirst: needsMoreCode?.(input) ?? false, settle }),
    );
    if (!isWorking) void work();
    return result.finally(() => {
      handOut();
      if (--unsettled === 0) void endWhenIdle();
    });
  };
}
