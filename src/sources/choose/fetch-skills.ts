import { posix } from 'node:path';
import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { someOf } from '../../model/text.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import { shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { readsAtOnce } from '../fetch/download.ts';
import { snapshotAt } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { readSkillFiles, type SkillFiles } from '../fetch/read-skill-files.ts';
import type { SourceSkill } from '../fetch/snapshot.ts';
import { asOneFileSkill } from '../fetch/tree-snapshot.ts';
import { choicesHint, skillFinder, spellingsOf } from './names.ts';

/** A skill, or a whole plugin. */
export interface FetchedSkill
  extends SkillFiles, Pick<LockedSkill, 'from' | 'pluginLicense' | 'plugin' | 'license'> {
  /** From the folder of each skill in it to where its files really lie in the source. */
  places?: Record<string, string>;
}

/** The skills that were already taken from a source, each with its place there where that is recorded. */
export type TakenSkills = ReadonlyMap<string, string | undefined>;

/** The named skills, with every file that the source has in them at its pin. */
export async function fetchSkills(
  fetcher: Fetcher,
  source: PinnedSource,
  names: string[],
  taken: TakenSkills,
): Promise<Map<string, FetchedSkill>> {
  if (names.length === 0) return new Map();
  const { tree, skillsUnder } = await snapshotAt(fetcher, source);
  const offered = await skillsUnder(source.path);
  const skillsCalled = skillFinder(offered);
  const chosen = new Map(Object.entries(source.plugins ?? {}));
  function placesOf(name: string): SourceSkill[] {
    if (chosen.has(name)) return skillsCalled(`${chosen.get(name)}:${name}`);
    // A skill stays with its recorded place, even a file that the finder passes over, such as skills/README.md.
    const [places, from] = [skillsCalled(name), taken.get(name)];
    if (places.length === 0 && from && tree?.files.has(from))
      return [{ name, from, plugins: [], listed: false, open: async () => asOneFileSkill(tree, from) }];
    const recorded = places.filter((place) => place.from === from);
    return recorded.length > 0 ? recorded : places;
  }

  const unknown = names.filter((name) => placesOf(name).length === 0);
  const where = `${source.name} at ${shortPin(source.pin)}`;
  const inOtherPlugin = unknown.find((name) => skillsCalled(name).length > 0);
  if (inOtherPlugin !== undefined) {
    throw new SkillsiteError(
      `${where} has no skill "${chosen.get(inOtherPlugin)}:${inOtherPlugin}".`,
      `It has ${someOf(qualifiedNames(skillsCalled(inOtherPlugin))) || `"${inOtherPlugin}", in no plugin`}.`,
    );
  }
  if (unknown.length > 0) {
    const gone = unknown.filter((name) => taken.has(name)).join(' ');
    throw new SkillsiteError(
      `${where} has no skill ${unknown.map((name) => `"${name}"`).join(' or ')}${source.path ? ` under ${source.path}` : ''}.`,
      choicesHint(
        unknown[0] ?? '',
        offered.filter(({ internal }) => !internal).map(({ name }) => name),
      ) + (gone && ` To drop what is gone, run \`${fetcher.remedies.remove} ${gone}\`.`),
    );
  }
  async function fetchOne(name: string): Promise<[string, FetchedSkill]> {
    const skill = await readOneOf(fetcher, placesOf(name), `"${name}" in ${where}`);
    return [name, { ...skill, places: { '.': realFolderOf(tree, skill.from) } }];
  }
  return new Map(await pMap(names, fetchOne, { concurrency: readsAtOnce(source.kind) }));
}

export function realFolderOf(tree: FileSource | undefined, from: string): string {
  const entry = tree?.files.get(`${from}/SKILL.md`)?.realPath;
  return entry === undefined ? from : posix.dirname(entry);
}

const qualifiedNames = (skills: SourceSkill[]) =>
  skills.flatMap((skill) => spellingsOf(skill).slice(1)).sort();

/** Repositories often keep copies of a skill for several agents; only copies that differ need a choice. */
async function readOneOf({ remedies }: Fetcher, places: SourceSkill[], label: string): Promise<FetchedSkill> {
  const candidates = places.some(({ listed }) => listed) ? places.filter(({ listed }) => listed) : places;
  const [first, ...copies] = await Promise.all(
    candidates.map(async (skill) => ({
      from: skill.from,
      pluginLicense: skill.pluginLicense,
      ...(await readSkillFiles(await skill.open(), label)),
    })),
  );
  if (first && copies.every((copy) => identical(fingerprints(copy.files), fingerprints(first.files))))
    return first;
  const choices = qualifiedNames(places);
  const byPlugin =
    new Set(choices).size > 1 ? `Name the skills to take, with one of ${someOf(choices)}. Or name` : 'Name';
  throw new SkillsiteError(
    `${label} is ambiguous: it is at ${candidates.map(({ from }) => from).join(' and ')}.`,
    `${byPlugin} the folder to take it from with --path, or as "path" in ${remedies.manifest}.`,
  );
}
