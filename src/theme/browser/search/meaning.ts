import type { Closeness } from '../../../search/ranker.ts';
import { base } from '../page.ts';

/** The worker's file name, which `scripts/compile/browser.js` fills in. */
declare const MEANING_WORKER: string;

export interface MeaningRequest {
  id: number;
  base: string;
  slugs: string[];
  query: string;
}

export interface MeaningAnswer {
  id: number;
  /** Unset if the model could not be loaded. */
  closeness?: number[] | undefined;
}

/** Fetches the model when it is first asked. After a failure it starts afresh. */
export function closenessInWorker(slugs: string[]): Closeness {
  let worker: Worker | undefined;
  let lastId = 0;
  const waiting = new Map<number, { resolve(closeness: number[]): void; reject(error: Error): void }>();

  function fail(): void {
    worker?.terminate();
    worker = undefined;
    for (const { reject } of waiting.values()) reject(new Error('The search model could not be loaded.'));
    waiting.clear();
  }

  function start(): Worker {
    const started = new Worker(new URL(MEANING_WORKER, import.meta.url), { type: 'module' });
    started.onerror = fail;
    started.onmessage = ({ data: { id, closeness } }: MessageEvent<MeaningAnswer>) => {
      if (!closeness) return fail();
      waiting.get(id)?.resolve(closeness);
      waiting.delete(id);
    };
    return started;
  }

  return (query) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      (worker ??= start()).postMessage({ id: lastId, base, slugs, query } satisfies MeaningRequest);
    });
}
