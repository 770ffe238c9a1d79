import { SkillsiteError } from '../../model/errors.ts';
import { plural, someOf } from '../../model/text.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { isCalled } from '../../sources/choose/names.ts';
import { namesOf, pluginsUnder } from '../../sources/choose/source-plugins.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';

export interface Newcomers {
  skills: string[];
  plugins: string[];
  /** False where the old version is gone, so that these are all that is not taken, new or not. */
  compared: boolean;
}

/** The public skills and plugins that the source has at `latest`, did not have at its pin, and that `wanted` does not name. */
export async function newcomersOf(
  fetcher: Fetcher,
  source: PinnedSource,
  latest: string,
  wanted: PinnedSource = source,
): Promise<Newcomers> {
  const known = [...wanted.skills, ...wanted.except, ...wanted.wholePlugins, ...source.wholePlugins];
  async function untakenAt(pin: string) {
    const snapshot = await snapshotAt(fetcher, { ...source, pin });
    if (snapshot.pin !== pin) return undefined;
    const plugins = (await pluginsUnder(snapshot, source.path)).plugins.map(namesOf);
    const isKnown = (names: string[]) => names.some((name) => known.includes(name));
    const skills = (await snapshot.skillsUnder(source.path)).filter((skill) => {
      const owners = skill.plugins.flatMap((name) => plugins.find((names) => names.includes(name)) ?? name);
      return skill.listed && !isCalled({ ...skill, plugins: owners }, known) && !isKnown(owners);
    });
    return {
      skills: [...new Set(skills.map(({ name }) => name))].sort(),
      plugins: plugins.filter((names) => !isKnown(names)),
    };
  }
  const { skills = [], plugins = [] } = (await untakenAt(latest)) ?? {};
  if (skills.length + plugins.length === 0) return { skills, plugins: [], compared: true };
  const before = await untakenAt(source.pin).catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
  });
  return {
    skills: skills.filter((name) => !before?.skills.includes(name)),
    plugins: plugins.flatMap((names) =>
      before?.plugins.flat().some((name) => names.includes(name)) ? [] : names.slice(0, 1),
    ),
    compared: before !== undefined,
  };
}

/** Such as "2 new skills (a, b) and 1 new plugin (c)". Empty when there are none. */
export function describeNewcomers({ skills, plugins, compared }: Newcomers): string {
  return Object.entries({ skill: skills, plugin: plugins })
    .filter(([, names]) => names.length > 0)
    .map(
      ([kind, names]) =>
        `${plural(names.length, `${compared ? 'new' : 'other'} ${kind}`)} (${compared ? names.join(', ') : someOf(names)})`,
    )
    .join(' and ');
}
