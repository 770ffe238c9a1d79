// A task is a function of plain data, so any thread gives the same result.
import { availableParallelism } from 'node:os';
import { answerRequests, Thread } from './thread.ts';

interface Call {
  name: string;
  input: unknown;
}

/** Each thread loads and compiles the code again, and takes some 100 MB. */
const MOST_THREADS = 3;
/** Less work than this is done before a thread could start. */
const SIZE_FOR_A_THREAD = 300_000;

const makers = new Map<string, (input: never) => unknown>();
const threads: Thread<Call, unknown>[] = [];
let threadEntry: URL | undefined;
let sizeSoFar = 0;

/** From now on, tasks may run on the other cores. `entry` is a module that calls `runTasks`. */
export function useThreads(entry: URL): void {
  threadEntry = entry;
}

/** `sizeOf` gives roughly the length of the text that a call works on. */
export function task<Input, Result>(
  name: string,
  make: (input: Input) => Result | Promise<Result>,
  sizeOf: (input: Input) => number,
): (input: Input) => Promise<Result> {
  makers.set(name, make);
  return async (input) => {
    const thread = freestThread(sizeOf(input));
    if (!thread) return make(input);
    return (await thread.ask({ name, input })) as Result;
  };
}

/** `homes` loads the module that defines each task, so that a thread loads only the code that it is asked for. */
export function runTasks(homes: Record<string, () => Promise<unknown>>): void {
  answerRequests(async ({ name, input }: Call) => {
    if (!makers.has(name)) await homes[name]?.();
    const make = makers.get(name);
    if (!make) throw new Error(`No module defines the task "${name}".`);
    return make(input as never);
  });
}

function freestThread(size: number): Thread<Call, unknown> | undefined {
  if (!threadEntry) return undefined;
  sizeSoFar += size;
  const [freest] = threads.toSorted((left, right) => left.backlog - right.backlog);
  const isWorthIt = sizeSoFar > SIZE_FOR_A_THREAD * (threads.length + 1) && freest?.backlog !== 0;
  if (!isWorthIt || threads.length >= Math.min(MOST_THREADS, availableParallelism() - 1)) return freest;
  threads.push(new Thread(threadEntry));
  return threads.at(-1);
}
