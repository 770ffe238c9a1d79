import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import type { ContentCache } from '../cache/content-cache.ts';
import { timeoutCount } from '../model/timeouts.ts';
import type { Route } from '../publish/route.ts';
import { filesOf } from '../site/route-table.ts';
import { readMarker } from './marker.ts';
import { isUntouched, readRecord, saveRecord, type OutputRecord, type WrittenFile } from './output-record.ts';
import { Staging } from './staging.ts';

interface Destination {
  out: string;
  base: string;
  cache: ContentCache;
  onProgress?(done: number, total: number): void;
}

/** Large files compress off this thread, so a few files are in the making at a time. */
const FILES_AT_ONCE = 8;
/** Enough that the threads which render their text have work while this one is busy. */
const PAGES_AT_ONCE = 64;
/** Enough that Pagefind never waits for its next shard. More would only hold more text in memory. */
const SLOW_AT_ONCE = 3;

const isPage = ({ planPage }: Route) => planPage !== undefined;

/** Brings the folder up to date, making only what changed. Where nothing did, it is not touched. */
export async function writeRoutes(
  routes: ReadonlyMap<string, Route>,
  { out, base, cache, onProgress }: Destination,
): Promise<WrittenFile[]> {
  const before = readRecord(out, cache);
  const after: OutputRecord = new Map();
  const unchanged: Route[] = [];
  const staging = new Staging(out);
  const written = () => [...after.values()].flatMap(({ files }) => files);

  async function isUnchanged(route: Route): Promise<boolean> {
    const output = before.get(route.path);
    if (!output?.hash || output.hash !== (await (await route.plan()).hash())) return false;
    if (!output.files.every((file) => isUntouched(out, file))) return false;
    after.set(route.path, output);
    unchanged.push(route);
    return true;
  }

  async function make(route: Route): Promise<void> {
    const timeouts = timeoutCount();
    const pending = await route.plan();
    const hash = await pending.hash();
    const made = filesOf(route, await pending.value(cache));
    const own = made.filter(([path]) => path === route.path || !routes.has(path));
    const files = own.map(([path, content]) => staging.write(path, content));
    after.set(route.path, { hash: timeoutCount() === timeouts ? hash : undefined, files });
    onProgress?.(after.size, routes.size);
    // Feeding Pagefind, freeing the parser's memory and Ctrl-C all wait for the event loop to turn.
    await setImmediate();
  }

  async function changedAmong(some: Route[]): Promise<Route[]> {
    const changed = [];
    for (const route of some) if (!(await isUnchanged(route))) changed.push(route);
    return changed;
  }

  function isUpToDate(): boolean {
    const marker = readMarker(out);
    const paths = new Set(written().map(({ path }) => path));
    return (
      marker?.base === base &&
      marker.files.length === paths.size &&
      marker.files.every((path) => paths.has(path))
    );
  }

  async function makeAll(some: Route[]): Promise<void> {
    const [pages, files] = [some.filter(isPage), some.filter((route) => !isPage(route))];
    await Promise.all([
      pMap(pages, make, { concurrency: PAGES_AT_ONCE }),
      pMap(files, make, { concurrency: FILES_AT_ONCE }),
    ]);
  }

  /** They run while the rest is made, and a failure is met where the result is awaited. */
  async function startSlowRoutes(): Promise<Promise<void>[]> {
    const started: Promise<void>[] = [];
    for (const route of [...routes.values()].filter(({ isSlow }) => isSlow)) {
      if (await isUnchanged(route)) continue;
      const making = Promise.resolve(started.at(-SLOW_AT_ONCE)).then(() => make(route));
      making.catch(() => undefined);
      started.push(making);
      await setImmediate();
    }
    return started;
  }

  try {
    const slow = await startSlowRoutes();
    const changed = await changedAmong([...routes.values()].filter(({ isSlow }) => !isSlow));
    if (unchanged.length === routes.size && isUpToDate()) return written();

    await makeAll(changed);
    await makeAll(
      unchanged.filter(({ path }) => !after.get(path)?.files.every((file) => staging.keep(file))),
    );
    await Promise.all(slow);
    await staging.swapIn({
      base,
      files: written()
        .map(({ path }) => path)
        .sort(),
    });
  } finally {
    staging.close();
  }
  saveRecord(out, after, cache);
  return written();
}
