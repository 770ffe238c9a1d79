import { availableParallelism } from 'node:os';
import { messageOf, SkillsiteError } from '../../model/errors.ts';
import { Thread } from '../../threads/thread.ts';
import type { FullTextPage } from './pages.ts';

type IndexFiles = { path: string; content: Uint8Array }[];

/** Pagefind uses one core, and some sixty times its text in memory, so only small shards go side by side. */
const [MOST_AT_ONCE, SMALL_SHARD] = [4, 3_000_000];
/** A shard with less text is done before another thread could start. */
const FOR_A_THREAD = 100_000;

/** A thread copies each shard that it is sent, so it gets only the large one that it works on, and the next. */
const largeShards: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];

let threads: Thread<FullTextPage[], IndexFiles>[] = [];

const newThread = () =>
  new Thread<FullTextPage[], IndexFiles>(new URL('./pagefind-thread.js', import.meta.url));

/** Gets a thread ready on another core, so that a shard need not wait for one. */
export function startPagefind(): void {
  if (threads.length === 0) threads.push(newThread());
}

export function runPagefind(pages: FullTextPage[]): Promise<IndexFiles> {
  const size = pages.reduce((sum, { text }) => sum + text.length, 0);
  if (size <= SMALL_SHARD)
    return onAThread(pages, Math.min(MOST_AT_ONCE, availableParallelism(), size / FOR_A_THREAD));
  const files = Promise.resolve(largeShards.shift()).then(() => onAThread(pages, 1));
  largeShards.push(Promise.allSettled([files]).then(() => undefined));
  return files;
}

async function onAThread(pages: FullTextPage[], most: number): Promise<IndexFiles> {
  threads = threads.filter(({ hasEnded }) => !hasEnded);
  let [thread] = threads.slice(0, Math.max(1, most)).sort((left, right) => left.backlog - right.backlog);
  if (!thread || (thread.backlog > 0 && threads.length + 1 <= most)) {
    threads.push((thread = newThread()));
  }
  try {
    return await thread.ask(pages);
  } catch (error) {
    throw new SkillsiteError(
      `Pagefind could not index the site: ${messageOf(error)}`,
      'Try again with more memory, or reinstall skillsite with its optional dependencies.',
    );
  }
}
