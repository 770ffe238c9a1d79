import { createContext, Script } from 'node:vm';
import { noteTimeout } from '../../model/timeouts.ts';

/** The backstop for hostile input, which real files are nowhere near. */
const MILLISECONDS_PER_FILE = 4000;

const watchdog = { script: new Script('work()'), context: createContext({}) };

/** Gives undefined where `work` fails or the time runs out. `isShort` work is counted, but not interrupted. */
export type WithinBudget = <Result>(work: () => Result, isShort?: boolean) => Result | undefined;

/** The time that one file may spend in a library that draws or colours its text. */
export function timeBudget(): WithinBudget {
  let timeLeft = MILLISECONDS_PER_FILE;
  return <Result>(work: () => Result, isShort = false) => {
    if (timeLeft < 1) {
      noteTimeout();
      return undefined;
    }
    const start = performance.now();
    try {
      // Only a script's timeout can stop a regular expression, and it costs a thread.
      if (isShort) return work();
      watchdog.context.work = work;
      return watchdog.script.runInContext(watchdog.context, { timeout: Math.ceil(timeLeft) }) as Result;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') noteTimeout();
      return undefined;
    } finally {
      timeLeft -= performance.now() - start;
    }
  };
}
