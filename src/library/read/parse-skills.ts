import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import type { Config } from '../../model/config.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { SkillPlace } from '../discover/discovery.ts';
import type { Layout } from '../discover/layout.ts';
import type { DocumentReader } from './document-reader.ts';
import { parseSkill, type ParsedSkill } from './parse-skill.ts';
import { sectionNamer } from './sections.ts';

const AT_ONCE = 64;

export interface ParsedSkills {
  skeleton: Config['skeleton'];
  /** Loose files that turned out to be no skills are here too, so that they are not read again. */
  byLocation: ReadonlyMap<LibraryPath, ParsedSkill>;
}

/** Parses what lies at each place of the layout, but for the skills in which nothing has changed. */
export async function parseSkills(
  { basePlaces, roots }: Layout,
  {
    skeleton,
    ...reading
  }: { source: FileSource; skeleton: Config['skeleton']; readDocument: DocumentReader },
  before?: { parsed: ParsedSkills; changed: ReadonlySet<LibraryPath> },
): Promise<ParsedSkills> {
  const byLocation = new Map<LibraryPath, ParsedSkill>();
  const isSameSkeleton = isDeepStrictEqual(before?.parsed.skeleton, skeleton);
  const isChanged = (location: LibraryPath) => before?.changed.has(location) ?? true;
  const stale: SkillPlace[] = [];
  for (const place of [basePlaces, ...roots.map(({ places }) => places)].flat()) {
    const known = before?.parsed.byLocation.get(place.location);
    const isSame =
      known &&
      isSameSkeleton &&
      isSamePlace(known.place, place) &&
      !place.files.some(isChanged) &&
      !place.extras?.some(isChanged);
    if (isSame) byLocation.set(place.location, known);
    else stale.push(place);
  }

  const sectionKindOf = sectionNamer(skeleton);
  async function parse(place: SkillPlace, index: number): Promise<void> {
    // The parser's buffers are freed only when the event loop turns.
    if (index >= AT_ONCE) await setImmediate();
    const known = before?.parsed.byLocation.get(place.location);
    byLocation.set(place.location, await parseSkill(place, { ...reading, sectionKindOf, isChanged }, known));
  }
  await pMap(stale, parse, { concurrency: AT_ONCE });
  return { skeleton, byLocation };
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
