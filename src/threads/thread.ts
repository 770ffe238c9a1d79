import { parentPort, Worker, workerData } from 'node:worker_threads';
import { noteTimeout, timeoutCount } from '../model/timeouts.ts';

interface Request {
  id: number;
  input: unknown;
}

interface Answer {
  id: number;
  outcome: { result: unknown } | { error: unknown };
  /** The clock cut some work short, so the asking thread must not store the result either. */
  hasTimedOut: boolean;
}

/** As much as the main thread has, since the native parser's limits on nesting are set for that. */
const STACK_MB = 8;
/** By default each thread keeps some 200 MB for new objects on a large machine. */
const YOUNG_GENERATION_MB = 24;

/** A worker thread that answers requests. It keeps the process alive only while it has some. */
export class Thread<Input, Result> {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (outcome: Answer['outcome']) => void>();
  /** Shared, since a busy asking thread reads its answers long after they were sent. */
  readonly #answered = new Int32Array(new SharedArrayBuffer(4));
  #asked = 0;
  #failure?: unknown;

  /** `entry` is a module that calls `answerRequests`. */
  constructor(entry: URL) {
    this.#worker = new Worker(entry, {
      workerData: this.#answered,
      resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    })
      .on('message', (answer: Answer) => this.#settle(answer))
      .on('error', (error) => this.#fail(error))
      .on('exit', () => this.#fail(new Error('A thread ended before its work was done.')));
    this.#worker.unref();
  }

  /** How many requests it has yet to answer. */
  get backlog(): number {
    return this.#asked - Atomics.load(this.#answered, 0);
  }

  get hasEnded(): boolean {
    return this.#failure !== undefined;
  }

  async ask(input: Input): Promise<Result> {
    if (this.hasEnded) throw this.#failure;
    const id = this.#asked;
    this.#worker.postMessage({ id, input } satisfies Request);
    this.#asked++;
    this.#worker.ref();
    const outcome = await new Promise<Answer['outcome']>((resolve) => this.#waiting.set(id, resolve));
    if ('error' in outcome) throw outcome.error;
    return outcome.result as Result;
  }

  end(): void {
    void this.#worker.terminate();
  }

  #settle({ id, outcome, hasTimedOut }: Answer): void {
    if (hasTimedOut) noteTimeout();
    this.#waiting.get(id)?.(outcome);
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) this.#worker.unref();
  }

  #fail(error: unknown): void {
    this.#failure ??= error;
    for (const id of this.#waiting.keys()) this.#settle({ id, outcome: { error }, hasTimedOut: false });
  }
}

/** The other end of a `Thread`. */
export function answerRequests<Input>(answer: (input: Input) => unknown): void {
  let running = 0;
  parentPort?.on('message', async ({ id, input }: Request) => {
    // Work that waits for something that has died then ends the thread, which the asking one notices.
    if (++running === 1) parentPort?.unref();
    const timeouts = timeoutCount();
    let outcome: Answer['outcome'];
    try {
      outcome = { result: await answer(input as Input) };
    } catch (error) {
      outcome = { error };
    }
    parentPort?.postMessage({ id, outcome, hasTimedOut: timeoutCount() !== timeouts } satisfies Answer);
    Atomics.add(workerData as Int32Array, 0, 1);
    if (--running === 0) parentPort?.ref();
  });
}
