import type { TextPart } from '../../../search/words.ts';
import { base } from '../page.ts';

/** The worker's file name, which `scripts/compile/browser.js` fills in. */
declare const FULL_TEXT_WORKER: string;

export interface FullTextRequest {
  id: number;
  base: string;
  query: string;
  limit: number;
  /** The slugs of the only skills to look in. */
  skills?: string[];
}

export interface FullTextHit {
  href: string;
  title: string;
  /** The slug of the skill that it is in, whose name starts the title. */
  skill?: string;
  excerpt: TextPart[];
  isExact: boolean;
}

export interface FullTextAnswer {
  id: number;
  hits: FullTextHit[];
  hasMore: boolean;
}

const waiting = new Map<number, (answer: FullTextAnswer | undefined) => void>();
let worker: Worker | undefined;
let lastId = 0;

/** The best passage of each of the best pages. Undefined where any part of the index failed to load. */
export function findInFullText(
  request: Omit<FullTextRequest, 'id' | 'base'>,
): Promise<FullTextAnswer | undefined> {
  const id = ++lastId;
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    (worker ??= startWorker()).postMessage({ ...request, id, base });
  });
}

function startWorker(): Worker {
  const started = new Worker(new URL(FULL_TEXT_WORKER, import.meta.url), { type: 'module' });
  /** The next search starts a new worker, which remembers no failed download. */
  function giveUp(): void {
    if (worker !== started) return;
    started.terminate();
    worker = undefined;
    for (const resolve of waiting.values()) resolve(undefined);
    waiting.clear();
  }
  started.addEventListener('error', giveUp);
  started.addEventListener('message', ({ data }: MessageEvent<FullTextAnswer | 'failed'>) => {
    if (data === 'failed') return giveUp();
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  });
  return started;
}
