import { messageOf, SkillsiteError } from '../../model/errors.ts';
import { Thread } from '../../threads/thread.ts';
import type { FullTextPage } from './pages.ts';

type IndexFiles = { path: string; content: Uint8Array }[];

let thread: Thread<FullTextPage[], IndexFiles> | undefined;

export async function runPagefind(pages: FullTextPage[]): Promise<IndexFiles> {
  if (!thread || thread.hasEnded) thread = new Thread(new URL('./pagefind-thread.js', import.meta.url));
  try {
    return await thread.ask(pages);
  } catch (error) {
    throw new SkillsiteError(
      `Pagefind could not index the site: ${messageOf(error)}`,
      'Try again with more memory, or reinstall skillsite with its optional dependencies.',
    );
  }
}
