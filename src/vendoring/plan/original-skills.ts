import pMap from 'p-map';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import type { LockedSource } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { fetchSkills, type FetchedSkill, type TakenSkills } from '../../sources/choose/fetch-skills.ts';
import { movedOn, snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';
import { localOriginal } from './local-copies.ts';

/** The lock's entry for the source, if it is for this very pin. */
export function lockedAtPin(lock: LockedSource[], source: PinnedSource): LockedSource | undefined {
  const { slug, address: origin, pin } = source;
  return lock.find(
    (locked) =>
      locked.slug === slug && locked.origin === origin && locked.pin === pin && locked.path === source.path,
  );
}

/** The named skills as upstream has them at the pin. Fetches only those that the library cannot supply as `locked` has them. */
export async function originalSkills(
  workspace: Workspace,
  source: PinnedSource,
  locked: LockedSource | undefined,
  names: string[],
): Promise<Map<string, FetchedSkill>> {
  const lockedSkills = new Map(locked?.skills.map((skill) => [skill.name, skill]));
  const skills = new Map<string, FetchedSkill>();
  async function lookLocally(name: string): Promise<void> {
    const skill = lockedSkills.get(name);
    const files = locked && skill && (await localOriginal(workspace, locked.slug, skill));
    if (files)
      skills.set(name, { from: skill.from, pluginLicense: skill.pluginLicense, files, warnings: [] });
  }
  await pMap(names, lookLocally, { concurrency: 64 });

  const wanted = names.filter((name) => !skills.has(name));
  for (const [name, skill] of await fetchSkills(workspace, source, wanted, takenFrom(workspace, source))) {
    const { pin } = await snapshotAt(workspace, source);
    if (pin !== source.pin && !identical(fingerprints(skill.files), lockedSkills.get(name)?.files ?? []))
      throw movedOn(workspace, source, pin);
    skills.set(name, skill);
  }
  return skills;
}

export function takenFrom({ sources, lock }: Workspace, source: PinnedSource): TakenSkills {
  const locked = lock.find(({ slug }) => slug === source.slug);
  const places = new Map(locked?.skills.map(({ name, from }) => [name, from]));
  const listed = sources.find(({ name }) => name === source.name)?.skills ?? [];
  return new Map(listed.map((name) => [name, places.get(name)]));
}
