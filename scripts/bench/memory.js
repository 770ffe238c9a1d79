import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_MILLISECONDS = 20;

/**
 * The resident bytes of a process and all its descendants, or 0 once it has gone.
 * @param {number | string} pid
 * @returns {number}
 */
function treeBytes(pid) {
  const read = (/** @type {string} */ path) => {
    try {
      return readFileSync(`/proc/${pid}/${path}`, 'utf8');
    } catch {
      return '';
    }
  };
  const own = 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(read('status'))?.[1] ?? 0);
  try {
    // Linux lists a child under the thread that started it.
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => read(`task/${thread}/children`).match(/\d+/g) ?? [])
      .reduce((sum, child) => sum + treeBytes(child), own);
  } catch {
    return own;
  }
}

/**
 * Samples a whole process tree, since both builders run Pagefind and a bundler as children.
 * The function that it returns stops it and gives the peak, which is 0 where there is no /proc.
 * @param {import('node:child_process').ChildProcess} child
 */
export function watchMemory({ pid }) {
  let peak = 0;
  const sample = () => (peak = Math.max(peak, pid ? treeBytes(pid) : 0));
  const timer = setInterval(sample, SAMPLE_MILLISECONDS).unref();
  return () => {
    clearInterval(timer);
    return sample();
  };
}
