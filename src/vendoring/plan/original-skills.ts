import pMap from 'p-map';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import type { LockedSource } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import type { FetchedSkill } from '../../sources/choose/fetch-skills.ts';
import { movedOn, snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';
import { localOriginal } from './local-copies.ts';
import { fetchWanted, type Wanted } from './wanted.ts';

/** These skills and plugins as upstream has them at the pin. Fetches only those that the library cannot supply as `locked` has them. */
export async function originalSkills(
  workspace: Workspace,
  source: PinnedSource,
  locked: LockedSource | undefined,
  wanted: Wanted[],
): Promise<Map<string, FetchedSkill>> {
  const lockedSkills = new Map(locked?.skills.map((skill) => [skill.name, skill]));
  const skills = new Map<string, FetchedSkill>();
  async function lookLocally({ name }: Wanted): Promise<void> {
    const skill = lockedSkills.get(name);
    const files = locked && skill && (await localOriginal(workspace, locked.slug, skill));
    if (files) skills.set(name, { ...skill, files, warnings: [] });
  }
  await pMap(wanted, lookLocally, { concurrency: 64 });

  for (const [name, skill] of await fetchWanted(
    workspace,
    source,
    wanted.filter(({ name }) => !skills.has(name)),
  )) {
    const { pin } = await snapshotAt(workspace, source);
    if (pin !== source.pin && !identical(fingerprints(skill.files), lockedSkills.get(name)?.files ?? []))
      throw movedOn(workspace, source, pin);
    skills.set(name, skill);
  }
  return skills;
}
