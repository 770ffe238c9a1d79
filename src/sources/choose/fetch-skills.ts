import pMap from 'p-map';
import { SkillsiteError } from '../../model/errors.ts';
import { once } from '../../model/lazy.ts';
import { closest, someOf } from '../../model/text.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import { describeSource, shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { DOWNLOADS_AT_ONCE } from '../fetch/download.ts';
import { snapshotAt } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { readSkillFiles, type SkillFiles } from '../fetch/read-skill-files.ts';
import type { OfferedSkill } from '../fetch/snapshot.ts';
import { pluginLicenses, pluginsBySkill } from '../fetch/source-plugins.ts';

export interface FetchedSkill extends SkillFiles {
  from: string;
  pluginLicense?: LockedSkill['pluginLicense'];
}

/** The skills that were already taken from a source, each with its place there where that is recorded. */
export type TakenSkills = ReadonlyMap<string, string | undefined>;

const READS_AT_ONCE = 128;

/** The named skills, as the source has them at its pin. */
export async function fetchSkills(
  fetcher: Fetcher,
  source: PinnedSource,
  names: string[],
  taken: TakenSkills,
): Promise<Map<string, FetchedSkill>> {
  if (names.length === 0) return new Map();
  const snapshot = await snapshotAt(fetcher, source);
  const offered = await snapshot.skillsUnder(source.path);
  const byDeclaredName = new Map<string | undefined, OfferedSkill[]>();
  for (const skill of [...offered.values()].flat().filter(({ declaredName }) => declaredName))
    byDeclaredName.set(skill.declaredName, [...(byDeclaredName.get(skill.declaredName) ?? []), skill]);
  const readPlugins = once(() => pluginsBySkill(snapshot.tree));
  const chosen = new Map(Object.entries(source.plugins ?? {}));
  const plugins = chosen.size > 0 ? await readPlugins() : undefined;
  const namesakes = (name: string) => offered.get(name) ?? byDeclaredName.get(name) ?? [];
  async function choicesFor(name: string): Promise<string[]> {
    const byFolder = await readPlugins();
    return namesakes(name)
      .flatMap(({ from }) => byFolder.get(from)?.map((plugin) => `${plugin}:${name}`) ?? [])
      .sort();
  }
  function placesOf(name: string): OfferedSkill[] {
    const [places, plugin] = [namesakes(name), chosen.get(name)];
    if (plugin !== undefined) return places.filter(({ from }) => plugins?.get(from)?.includes(plugin));
    // A skill stays with its recorded place, even a file that the finder passes over, such as skills/README.md.
    const from = taken.get(name);
    const recorded =
      places.length > 0 ? places.find((place) => place.from === from) : from && snapshot.fileAsSkill?.(from);
    return recorded ? [recorded] : places;
  }

  const unknown = names.filter((name) => placesOf(name).length === 0);
  const where = describePin(source);
  const inOtherPlugin = unknown.find((name) => namesakes(name).length > 0);
  if (inOtherPlugin !== undefined) {
    throw new SkillsiteError(
      `${where} has no skill "${chosen.get(inOtherPlugin)}:${inOtherPlugin}".`,
      `It has ${someOf(await choicesFor(inOtherPlugin)) || `"${inOtherPlugin}", in no plugin`}.`,
    );
  }
  if (unknown.length > 0) throw notOffered(fetcher, source, unknown, [...offered.keys()], taken);
  const licenses = await pluginLicenses(snapshot.tree);
  async function fetchOne(name: string): Promise<[string, FetchedSkill]> {
    const skill = await readOneOf(fetcher, placesOf(name), `"${name}" in ${where}`, () => choicesFor(name));
    return [name, { ...skill, pluginLicense: licenses.get(skill.from) }];
  }
  const concurrency = source.kind === 'git' ? READS_AT_ONCE : DOWNLOADS_AT_ONCE;
  return new Map(await pMap(names, fetchOne, { concurrency }));
}

const describePin = (source: PinnedSource) => `${describeSource(source).name} at ${shortPin(source.pin)}`;

function notOffered(
  { remedies }: Fetcher,
  source: PinnedSource,
  names: string[],
  offered: string[],
  taken: TakenSkills,
): SkillsiteError {
  const gone = names.filter((name) => taken.has(name));
  const drop = gone.length > 0 ? ` To drop what is gone, run \`${remedies.remove} ${gone.join(' ')}\`.` : '';
  const meant = closest(names[0] ?? '', offered);
  const choices =
    offered.length > 20
      ? `${offered.sort().slice(0, 20).join(', ')} and more`
      : offered.sort().join(', ') || 'none';
  return new SkillsiteError(
    `${describePin(source)} has no skill ${names.map((name) => `"${name}"`).join(' or ')}${source.path ? ` under ${source.path}` : ''}.`,
    `${meant ? `Did you mean "${meant}"?` : `It has ${choices}.`}${drop}`,
  );
}

/** Repositories often keep copies of a skill for several agents; only copies that differ need a choice. */
async function readOneOf(
  { remedies }: Fetcher,
  places: OfferedSkill[],
  label: string,
  qualifiedNames: () => Promise<string[]>,
): Promise<FetchedSkill> {
  const candidates = places.some(({ listed }) => listed) ? places.filter(({ listed }) => listed) : places;
  const [first, ...copies] = await Promise.all(
    candidates.map(async (skill) => ({
      from: skill.from,
      ...(await readSkillFiles(await skill.open(), label)),
    })),
  );
  if (first && copies.every((copy) => identical(fingerprints(copy.files), fingerprints(first.files))))
    return first;
  const choices = await qualifiedNames();
  const byPlugin =
    new Set(choices).size > 1 ? `Name the skills to take, with one of ${someOf(choices)}. Or name` : 'Name';
  throw new SkillsiteError(
    `${label} is ambiguous: it is at ${candidates.map(({ from }) => from).join(' and ')}.`,
    `${byPlugin} the folder to take it from with --path, or as "path" in ${remedies.manifest}.`,
  );
}
