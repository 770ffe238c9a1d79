import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import pMap from 'p-map';
import type { ContentCache } from '../cache/content-cache.ts';
import { sha256 } from '../model/hashes.ts';
import { timeoutCount } from '../model/timeouts.ts';
import type { Route } from '../publish/route.ts';
import { filesOf } from '../site/route-table.ts';
import { checkReplaceable } from './output-folder.ts';
import {
  filesIn,
  isMarkedAs,
  isUntouched,
  readRecord,
  saveRecord,
  type OutputRecord,
} from './output-record.ts';
import { Staging } from './staging.ts';

interface Destination {
  out: string;
  base: string;
  cache: ContentCache;
  onProgress?(done: number, total: number): void;
}

/** Large files compress off this thread, so a few files are in the making at a time. */
const FILES_AT_ONCE = 8;

type Plan = Awaited<ReturnType<Route['plan']>>;

/** Brings the folder up to date, making only what changed. Where nothing did, it is not touched. */
export async function writeRoutes(
  routes: ReadonlyMap<string, Route>,
  { out, base, cache, onProgress }: Destination,
): Promise<OutputRecord> {
  const before = readRecord(out, cache);
  const after: OutputRecord = new Map();
  const spare = cache.store?.folder && join(cache.store.folder, 'spare-sites', sha256(out).slice(0, 16));
  const staging = new Staging(out, spare);

  /** Undefined where the site has what the route makes. Otherwise it gives the way to make that. */
  async function workFor(route: Route) {
    const output = before.get(route.path);
    const plan = output?.hash ? await route.plan() : undefined;
    if (!output || !plan || output.hash !== (await plan.hash())) return () => make(route, plan);
    if (!output.files.every((file) => isUntouched(out, file))) return () => make(route, plan);
    after.set(route.path, output);
    return undefined;
  }

  async function make(route: Route, planned?: Plan) {
    const timeouts = timeoutCount();
    const plan = planned ?? (await route.plan());
    const hash = await plan.hash();
    const made = filesOf(route, await plan.value(cache));
    await mayWrite;
    const own = made.filter(([path]) => path === route.path || !routes.has(path));
    const files = own.map(([path, content]) => staging.write(path, content));
    after.set(route.path, { hash: timeoutCount() === timeouts ? hash : undefined, files });
    onProgress?.(after.size, routes.size);
    // Pagefind's answers, freeing memory and Ctrl-C all wait for the event loop to turn.
    await setImmediate();
  }

  let startWriting = () => {};
  const mayWrite = new Promise<void>((resolve) => (startWriting = resolve));
  try {
    const slow: Promise<void>[] = [];
    const changed: (() => Promise<void>)[] = [];
    for (const route of [...routes.values()].sort(
      (left, right) => Number(!left.isSlow) - Number(!right.isSlow),
    )) {
      const work = await workFor(route);
      if (!work) continue;
      if (!route.isSlow) changed.push(work);
      else {
        // It runs while the rest is planned and made, and a failure is met where the result is awaited.
        slow.push(work());
        slow.at(-1)?.catch(() => undefined);
        await setImmediate();
      }
    }
    if (after.size === routes.size && isMarkedAs(out, base, after)) {
      checkReplaceable(out);
      return after;
    }

    const lost = staging.keep(filesIn(after));
    for (const route of lost.size > 0 ? routes.values() : []) {
      if (after.get(route.path)?.files.some((file) => lost.has(file))) changed.push(() => make(route));
    }
    startWriting();
    await pMap(changed, (work) => work(), { concurrency: FILES_AT_ONCE });
    await Promise.all(slow);
    await staging.swapIn({
      base,
      files: filesIn(after)
        .map(({ path }) => path)
        .sort(),
    });
  } finally {
    staging.close();
  }
  saveRecord(out, after, cache);
  return after;
}
