import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import type { CacheKey, ContentCache } from '../../cache/content-cache.ts';
import type { Results } from '../../cache/results.ts';
import type { FileSource } from '../../files/file-source.ts';
import type { Config } from '../../model/config.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { LibraryPath } from '../../model/paths.ts';
import { groupOf, type SkillPlace } from '../discover/discovery.ts';
import type { Layout } from '../discover/layout.ts';
import { passOver, type SkillPass, type SkillResult } from '../skill-pass.ts';
import { documentReader, type DocumentReader } from './document-reader.ts';
import { loadSkill, parseSkill, type LoadedSkill, type ParsedSkill } from './parse-skill.ts';

const AT_ONCE = 64;

export interface ParsedSkills {
  skeleton: Config['skeleton'];
  /** Loose files that turned out to be no skills are here too, so that they are not read again. */
  byLocation: ReadonlyMap<LibraryPath, ParsedSkill>;
}

interface Reading {
  source: FileSource;
  skeleton: Config['skeleton'];
  cache: ContentCache;
  results: Results;
  pass?: SkillPass;
  lazy: boolean;
}

/** Parses what lies at each place of the layout, but for the skills in which nothing has changed. */
export async function parseSkills(
  { basePlaces, roots }: Layout,
  reading: Reading,
  before?: { parsed: ParsedSkills; changed: ReadonlySet<LibraryPath> },
): Promise<ParsedSkills> {
  const { source, skeleton, results, lazy } = reading;
  const byLocation = new Map<LibraryPath, ParsedSkill>();
  const isSameSkeleton = isDeepStrictEqual(before?.parsed.skeleton, skeleton);
  const isChanged = (location: LibraryPath) => before?.changed.has(location) ?? true;
  const placed = [
    ...basePlaces.map((place) => ({ place, root: undefined })),
    ...roots.flatMap(({ root, places }) => places.map((place) => ({ place, root }))),
  ];
  const stale: typeof placed = [];
  for (const each of placed) {
    const { place } = each;
    const known = before?.parsed.byLocation.get(place.location);
    const isSame =
      known &&
      isSameSkeleton &&
      isSamePlace(known.place, place) &&
      !place.files.some(isChanged) &&
      !place.extras?.some(isChanged);
    if (isSame) byLocation.set(place.location, known);
    else stale.push(each);
  }

  async function parse({ place, root }: (typeof stale)[number], index: number): Promise<void> {
    // The parser's buffers are freed only when the event loop turns.
    if (index >= AT_ONCE) await setImmediate();
    const known = before?.parsed.byLocation.get(place.location);
    const group = root === undefined ? '' : groupOf(place.location, root);
    const loaded = await loadSkill({ place, group }, { source, skeleton, isChanged }, known);
    // After a save, only the files that changed are parsed.
    const passed = known ? undefined : await documentsOf(loaded, reading);
    byLocation.set(
      place.location,
      parseSkill(loaded, passed ?? documentReader(lazy ? results.remember : undefined, lazy)),
    );
  }
  await pMap(stale, parse, { concurrency: AT_ONCE });
  return { skeleton, byLocation };
}

/** Takes the skill's result from the cache, or else from its pass, which a lazy library does not wait for. */
async function documentsOf(
  loaded: LoadedSkill,
  { cache, results, pass, lazy }: Reading,
): Promise<DocumentReader | undefined> {
  const key: CacheKey = [
    'skill',
    loaded.files.map(({ digest, bytes }) => `${digest} ${Boolean(bytes)}`).join(),
  ];
  let result = cache.get(key) as SkillResult | undefined;
  if (!result || (pass && !result.results)) {
    if (lazy) return undefined;
    const made = await (pass ?? passOver)(loaded);
    result = made.result;
    for (const output of made.outputs) cache.store?.set(...output);
    if (cache.stamp) cache.set(key, result);
  }
  results.add(result.results ?? []);
  return (_bytes, digest) => result.documents.get(digest) as MarkdownDocument;
}

function isSamePlace(left: SkillPlace, right: SkillPlace): boolean {
  return (
    left === right ||
    (left.entry === right.entry &&
      isDeepStrictEqual(left.extras, right.extras) &&
      left.files.length === right.files.length &&
      left.files.every((location, index) => location === right.files[index]))
  );
}
