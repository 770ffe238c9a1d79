import pMap from 'p-map';
import type { Files } from '../../model/memory-files.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { foldersOf } from '../agents.ts';
import type { InstalledSkill, InstalledSource } from '../files/install-lock.ts';
import { offerAt } from '../../sources/choose/open-offer.ts';
import { survey } from '../on-disk.ts';
import type { Project } from '../project.ts';
import { readsAtOnce } from '../../sources/fetch/download.ts';

/**
 * These skills exactly as the lock records them: from an agent's folder that has a sound copy, or else from the
 * source. A skill that neither has is left out of the result.
 */
export async function lockedFiles(
  fetcher: Fetcher,
  project: Project,
  { address, locked }: { address: string; locked: InstalledSource },
  skills: InstalledSkill[],
): Promise<Map<string, Files>> {
  const found = new Map<string, Files>();
  function take({ name, files }: InstalledSkill, candidate: Files): void {
    if (identical(fingerprints(candidate), files)) found.set(name, candidate);
  }
  const absent = () => skills.filter(({ name }) => !found.has(name));
  for (const folder of foldersOf(project, locked.choice.agents))
    for (const skill of absent()) take(skill, survey(project, `${folder}/${skill.name}`, skill.files).files);
  if (absent().length === 0) return found;

  const offer = await offerAt(fetcher, address, { ...locked, path: locked.choice.path });
  async function fetch(skill: InstalledSkill): Promise<void> {
    for (const offered of offer.skills.filter(({ name }) => name === skill.name))
      take(skill, (await offered.read()).files);
  }
  await pMap(absent(), fetch, { concurrency: readsAtOnce(locked.kind) });
  return found;
}
