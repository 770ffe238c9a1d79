import { isDeepStrictEqual } from 'node:util';
import { SkillsiteError } from '../../model/errors.ts';
import { pluginFolderName } from '../../pins/layout.ts';
import { choiceOf, type LockedSource } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { everythingIn } from '../../sources/choose/everything.ts';
import { fetchPlugins } from '../../sources/choose/fetch-plugins.ts';
import { fetchSkills, type FetchedSkill } from '../../sources/choose/fetch-skills.ts';
import { nameAmong } from '../../sources/choose/names.ts';
import { namesOf } from '../../sources/choose/source-plugins.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { SourceSkill } from '../../sources/fetch/snapshot.ts';
import type { Workspace } from '../workspace.ts';

/** A skill or a whole plugin to vendor. `from` settles which of several namesakes is meant. */
export interface Wanted {
  /** That of its folder. */
  name: string;
  plugin?: string;
  from?: string;
}

/** The lock's entry for the source, if it is for this very pin and choice. */
export function lockedAtPin(lock: LockedSource[], source: PinnedSource): LockedSource | undefined {
  const { slug, address, pin, path } = source;
  return lock.find((locked) =>
    isDeepStrictEqual(
      [locked.slug, locked.origin, locked.pin, locked.path, locked.choice],
      [slug, address, pin, path, choiceOf(source)],
    ),
  );
}

export const asLocked = ({ skills }: LockedSource): Wanted[] =>
  skills.map(({ name, plugin, from }) => ({ name, plugin: plugin?.name, from }));

/** What the manifest asks of a source. A followed one is asked what it has, unless `locked` says so. */
export async function wantedFrom(
  workspace: Workspace,
  source: PinnedSource,
  locked?: LockedSource,
): Promise<Wanted[]> {
  if (source.follow && locked) return asLocked(locked);
  const before = workspace.lock.find(({ slug }) => slug === source.slug)?.skills;
  const recorded = new Map(before?.map(({ name, from }) => [name, from]));
  const all = source.follow ? await everythingIn(await snapshotAt(workspace, source), source) : undefined;
  const found = new Map<string, string | undefined>(source.skills.map((name) => [name, recorded.get(name)]));
  // A skill keeps the name that it was taken by, whatever namesakes come and go.
  const knownAs = ({ name, declaredName = name, from }: SourceSkill) =>
    [name, declaredName].find((each) => recorded.get(each) === from);
  const offered = (all?.skills ?? []).toSorted(
    (left, right) => Number(!knownAs(left)) - Number(!knownAs(right)),
  );
  const places = new Map<string, string>();
  for (const skill of offered) {
    const name = knownAs(skill) ?? nameAmong(offered, skill);
    if (places.has(name))
      workspace.tell(
        `warning: ${source.name} has several skills named "${name}". ${places.get(name)} is taken, and ${skill.from} is left out.\n  To take that too, add the source again with --name and --path.`,
      );
    else places.set(name, skill.from);
  }
  const more = all?.plugins.filter(
    (plugin) => !namesOf(plugin).some((name) => source.wholePlugins.includes(name)),
  );
  const wanted: Wanted[] = [
    ...Array.from(new Map([...found, ...places]), ([name, from]) => ({ name, from })),
    ...[...source.wholePlugins, ...(more ?? []).map(({ name }) => name)].map((plugin) => ({
      name: pluginFolderName(plugin),
      plugin,
    })),
  ];
  const clash = wanted.find(
    ({ name, plugin }, at) => plugin && wanted.findIndex((other) => other.name === name) < at,
  );
  if (!clash) return wanted;
  throw new SkillsiteError(
    `The plugin "${clash.plugin}" of ${source.name} would share the folder ${clash.name} with another plugin or skill.`,
    'Leave one of them out with --except.',
  );
}

export async function fetchWanted(
  workspace: Workspace,
  source: PinnedSource,
  wanted: Wanted[],
): Promise<Map<string, FetchedSkill>> {
  const skills = wanted.filter(({ plugin }) => plugin === undefined);
  const listed = workspace.sources.find(({ slug }) => slug === source.slug)?.skills ?? [];
  const taken = new Map(
    skills.flatMap(({ name, from }) => ((from ?? listed.includes(name)) ? [[name, from]] : [])),
  );
  const fetched = await fetchSkills(
    workspace,
    source,
    skills.map(({ name }) => name),
    taken,
  );
  const plugins = await fetchPlugins(
    workspace,
    source,
    wanted.flatMap(({ plugin }) => plugin ?? []),
  );
  for (const { name, plugin } of wanted) {
    const whole = plugin === undefined ? undefined : plugins.get(plugin);
    if (whole) fetched.set(name, whole);
  }
  return fetched;
}
