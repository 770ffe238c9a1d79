import { join, posix } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { identical, withLf } from '../../pins/fingerprint.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { indentedList, localEdits, refuseToDiscard } from '../../sources/store/local-edits.ts';
import type { Changes } from '../../sources/store/changes.ts';
import { entryAt } from '../../sources/store/on-disk.ts';
import { INSTALL_FILE } from '../files/choices.ts';
import { withChoices } from '../files/edit-choices.ts';
import { formatInstallLock, INSTALL_LOCK, parseInstallLock } from '../files/install-lock.ts';
import { driftAt, isGenerated, placesOf } from '../on-disk.ts';
import type { Project } from '../project.ts';
import { lockedFiles } from './locked-files.ts';
import { notAsLocked, type PlannedSource } from './plan-choice.ts';

/** The skills' folders that the planned sources write or remove. Other sources are left as they are. */
export async function folderChanges(
  fetcher: Fetcher,
  project: Project,
  planned: PlannedSource[],
): Promise<Changes> {
  const before = placesOf(project, project.lock);
  const after = placesOf(project, lockAfter(project, planned));
  const changes: Changes = new Map();
  for (const location of before.keys())
    if (!after.has(location) && entryAt(join(project.root, location))) changes.set(location, null);

  for (const { task, entry, fetched } of planned) {
    const stale = [...after].filter(([location, { source, skill }]) => {
      if (source !== entry) return false;
      const earlier = before.get(location)?.skill;
      if (!earlier || !identical(earlier.files, skill.files)) return true;
      return !task.removal && driftAt(project, location, skill).length > 0;
    });
    const unfetched = new Set(stale.map(([, { skill }]) => skill).filter(({ name }) => !fetched.has(name)));
    const { address, locked } = task;
    const restored = locked && (await lockedFiles(fetcher, project, { address, locked }, [...unfetched]));
    for (const [location, { source, skill }] of stale) {
      const files = fetched.get(skill.name) ?? restored?.get(skill.name);
      if (!files) throw notAsLocked(fetcher, source, skill.name);
      changes.set(location, files);
    }
  }
  return changes;
}

/** Stops at a local edit or a foreign skill in the way. With `force`, gives the warnings that they are lost. */
export function checkChanges(project: Project, changes: Changes, force: boolean): string[] {
  const places = placesOf(project, project.lock);
  const locked = new Map(
    [...places].flatMap(([location, { skill }]) =>
      skill.files.map((file) => [`${location}/${file.path}`, file] as const),
    ),
  );
  const known = { locked, expendable: [], mayRestore: () => true, disk: project };
  const editsOf = (location: string) =>
    localEdits(project.root, new Map([[location, changes.get(location) ?? null]]), known).filter(
      (edit) => !isGenerated(edit),
    );
  const locations = [...changes.keys()];
  const foreign = locations.filter((location) => !places.has(location) && editsOf(location).length > 0);
  if (foreign.length > 0 && !force) {
    throw new SkillsiteError(
      `skillsite did not install what is in these places, so nothing was changed:${indentedList(foreign)}`,
      'Move it away, leave out the skill of that name, or replace it with --force.',
    );
  }
  const edits = locations.filter((location) => places.has(location)).flatMap(editsOf);
  return refuseToDiscard(
    [...foreign, ...edits],
    force,
    'Make the change in the library that the skill comes from, or copy it somewhere safe. Then discard it with --force.',
  );
}

/** The install file and the lock, where they change. */
export function recordChanges(project: Project, planned: PlannedSource[]): Changes {
  const others = project.choices.filter(({ source }) => !isPlanned(planned, source));
  const choices = withChoices(project.installFile, [
    ...others,
    ...planned.flatMap(({ entry }) => entry?.choice ?? []),
  ]);
  const lock = Buffer.from(formatInstallLock(lockAfter(project, planned)));
  // What is written must be readable again.
  parseInstallLock(lock);
  const changes: Changes = new Map();
  if (choices !== project.installFile?.toString())
    changes.set(INSTALL_FILE, { bytes: Buffer.from(choices), executable: false });
  if (!lock.equals(withLf(project.lockFile ?? Buffer.of())))
    changes.set(INSTALL_LOCK, { bytes: lock, executable: false });
  return changes;
}

/** The names of the skills that `changes` write, or else remove, and the folders that they lie in. */
export function namesIn(changes: Changes, written: boolean): { skills: string[]; folders: string[] } {
  const locations = [...changes.keys()].filter((location) => (changes.get(location) !== null) === written);
  const unique = (part: (location: string) => string) => [...new Set(locations.map((at) => part(at)))].sort();
  return { skills: unique(posix.basename), folders: unique(posix.dirname) };
}

const isPlanned = (planned: PlannedSource[], source: string) =>
  planned.some(({ task }) => task.choice.source === source);

function lockAfter({ lock }: Project, planned: PlannedSource[]) {
  return [
    ...lock.filter(({ choice }) => !isPlanned(planned, choice.source)),
    ...planned.flatMap(({ entry }) => entry ?? []),
  ];
}
