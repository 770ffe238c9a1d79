import { posix } from 'node:path';
import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import type { Files } from '../../model/memory-files.ts';
import { readAddress } from '../../pins/credentials.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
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
  const { tree } = await snapshotAt(fetcher, { ...readAddress(address), kind: locked.kind, pin: locked.pin });
  async function fetch(skill: InstalledSkill): Promise<void> {
    for (const offered of offer.skills.filter(({ name }) => name === skill.name)) {
      const { files } = await offered.read();
      take(skill, await asLocked(skill, files, tree, offered.from));
    }
    for (const path of found.has(skill.name) ? [] : (tree?.files.keys() ?? []))
      if (`/${path}`.endsWith(`/${skill.name}/SKILL.md`))
        take(skill, await asLocked(skill, new Map(), tree, posix.dirname(path)));
  }
  await pMap(absent(), fetch, { concurrency: readsAtOnce(locked.kind) });
  return found;
}

/** An earlier release may have locked a file, or a skill, that a library no longer publishes. Its commit still has them. */
async function asLocked(
  skill: InstalledSkill,
  offered: Files,
  tree?: FileSource,
  folder = '.',
): Promise<Files> {
  const files: Files = new Map();
  for (const { path } of skill.files) {
    const location = posix.join(folder, path);
    const entry = tree?.files.get(location);
    const file =
      offered.get(path) ??
      (tree && entry && { bytes: await tree.read(location), executable: entry.executable });
    if (file) files.set(path, file);
  }
  return files;
}
