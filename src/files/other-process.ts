import { codeOf } from '../model/errors.ts';

/** Whether a running process other than this one has the id. */
export function isAnotherProcess(pid: number): boolean {
  try {
    // In a container, every run may get the same id.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
