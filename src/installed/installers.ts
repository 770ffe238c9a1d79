import { posix, resolve } from 'node:path';
import { locationOf, realLocation, type Scope } from '../install/agents.ts';
import { isRecorded } from '../install/files/client-lock.ts';
import { INSTALL_LOCK } from '../install/files/install-lock.ts';
import { editsIn, survey } from '../install/on-disk.ts';
import { isClients, ownedIn } from '../install/ownership.ts';
import { isSkillPlace, readProject } from '../install/project.ts';
import { codeOf, SkillsiteError } from '../model/errors.ts';
import { remembered } from '../model/lazy.ts';
import { pathFrom } from '../model/paths.ts';
import { withoutCredentials } from '../pins/credentials.ts';
import type { Sighting } from './find-sightings.ts';
import type { Machine } from './machine.ts';

export interface Installer {
  by: 'skillsite' | 'skills' | 'claude-code';
  /** The source, or a plugin as `name@marketplace`. */
  from: string;
  /** The paths in the skill that were edited, added or deleted. `.` stands for any, where a lock has one hash for them all. */
  edits: string[];
}

/** Returns a function that tells what put a skill where it is. Undefined when no installer has a record of it. */
export function installerFinder(machine: Machine): (sighting: Sighting) => Promise<Installer | undefined> {
  const recordsIn = remembered(async (key: string) => {
    const project = await readProject(JSON.parse(key) as Scope);
    return { project, owned: await ownedIn(project) };
  }, new Map());

  async function find({ path, project: top, plugin }: Sighting): Promise<Installer | undefined> {
    if (plugin)
      return plugin.id.endsWith('@skills-dir')
        ? undefined
        : { by: 'claude-code', from: plugin.id, edits: [] };
    const { project, owned } = await recordsIn(JSON.stringify({ root: top ?? machine.home, global: !top }));
    const location = realLocation(project.root, locationOf(project.root, path)) ?? '';
    const [written, entry] = [owned.get(location), project.client.skills.get(posix.basename(location))];
    if (!written && !(entry && isSkillPlace(project, location))) return undefined;
    const found = survey(project, location, written?.files ?? []);
    if (entry && isClients(project, found, written)) {
      const isEdited =
        Boolean(entry.computedHash ?? entry.skillFolderHash) && !isRecorded(entry, found.files);
      return { by: 'skills', from: withoutCredentials(entry.source), edits: isEdited ? ['.'] : [] };
    }
    const edits = written && editsIn(project, found, written.files).map((at) => pathFrom(location, at));
    const locked = project.lock
      .flatMap(({ skills }) => skills)
      .find(({ name }) => name === posix.basename(location));
    // After a pull, the receipt also lists the files of a version that has not been installed yet.
    const deleted =
      locked && written?.files.length === locked.files.length ? locked.files.map((file) => file.path) : [];
    return (
      written && {
        by: 'skillsite',
        from: written.source,
        edits: [...(edits ?? []), ...deleted.filter((each) => !found.entries.has(`${location}/${each}`))],
      }
    );
  }

  return (sighting) =>
    find(sighting).catch((error: unknown) => {
      if (!(error instanceof SkillsiteError) && !codeOf(error)) throw error;
      const lock = /^\S+\.json\b/.exec(error instanceof Error ? error.message : '')?.[0] ?? INSTALL_LOCK;
      machine.unread.add(resolve(sighting.project ?? machine.home, lock));
      return undefined;
    });
}
