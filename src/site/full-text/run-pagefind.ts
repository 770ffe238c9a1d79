import { Worker } from 'node:worker_threads';
import { messageOf, SkillsiteError } from '../../model/errors.ts';
import type { FullTextPage } from './pages.ts';

/** The files of one index. */
export function runPagefind(pages: FullTextPage[]): Promise<{ path: string; content: Uint8Array }[]> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string) =>
      reject(
        new SkillsiteError(
          `Pagefind could not index the site: ${cause}`,
          'Try again with more memory, or reinstall skillsite with its optional dependencies.',
        ),
      );
    // Pagefind's wrapper logs a stack trace for each page that it can no longer send.
    new Worker(new URL('./pagefind-thread.js', import.meta.url), { workerData: pages, stderr: true })
      .once('message', resolve)
      .once('error', (error) => fail(messageOf(error)))
      .once('exit', () => fail('its process ended early.'))
      .stderr.resume();
  });
}
