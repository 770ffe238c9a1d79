import { posix, resolve } from 'node:path';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import { withLf } from '../../pins/fingerprint.ts';
import type { Changes } from '../../sources/store/changes.ts';
import { entryAt } from '../../sources/store/on-disk.ts';
import { linkedFolders } from '../agents.ts';
import { INSTALL_FILE, sourceName, type Choice } from '../files/choices.ts';
import { withoutSkills } from '../files/client-lock.ts';
import { withChoices } from '../files/edit-choices.ts';
import {
  formatInstallLock,
  INSTALL_LOCK,
  parseInstallLock,
  type InstalledSource,
} from '../files/install-lock.ts';
import { formatReceipt, RECEIPT } from '../files/receipt.ts';
import type { Project } from '../project.ts';
import type { PlannedSource } from './plan-choice.ts';
import type { FolderPlan, Planning } from './plan-folders.ts';

const fileOf = (text: string) => ({ bytes: Buffer.from(text), executable: false });

const isPlanned = (planned: PlannedSource[], choice: Choice) =>
  planned.some(({ task }) => sourceName(task.choice) === sourceName(choice));

/** A run plans every choice of a source, or none. */
export function lockAfter({ lock }: Project, planned: PlannedSource[]): InstalledSource[] {
  return [
    ...lock.filter(({ choice }) => !isPlanned(planned, choice)),
    ...planned.flatMap(({ entry }) => entry ?? []),
  ];
}

/** The install file and the locks, where they change. */
export function recordChanges(
  project: Project,
  { planned, lock }: Planning,
  { obstacles }: FolderPlan,
): Changes {
  const changes: Changes = new Map();
  if (!project.installFile && !project.lockFile && lock.length === 0) return changes;
  const choices = withChoices(project.installFile, [
    ...project.choices.filter((choice) => !isPlanned(planned, choice)),
    ...planned.flatMap(({ entry }) => entry?.choice ?? []),
  ]);
  if (choices !== project.installFile?.toString()) changes.set(INSTALL_FILE, fileOf(choices));
  const lockFile = fileOf(formatInstallLock(lock));
  // What is written must be readable again.
  parseInstallLock(lockFile.bytes);
  if (!lockFile.bytes.equals(withLf(project.lockFile ?? Buffer.of()))) changes.set(INSTALL_LOCK, lockFile);

  // A skill has one installer, or each would go on overwriting the other's version.
  const adopted = planned.flatMap(({ adopted }) => [...(adopted?.keys() ?? [])]);
  const taken = new Set([...adopted, ...obstacles.clients.map((location) => posix.basename(location))]);
  if (taken.size > 0) changes.set(project.client.location, fileOf(withoutSkills(project.client, taken)));
  return changes;
}

/** The receipt, if it changes, and the folders that were made for skills and now hold none of them. */
export function receiptChanges(project: Project, { owned, found, written }: FolderPlan) {
  const made = new Set(project.receipt?.folders);
  for (const folder of new Set([...written.keys()].flatMap((location) => ancestorsOf(location).slice(0, -1))))
    if (!entryAt(resolve(project.root, folder))) made.add(folder);
  const inUse = [...owned.keys(), ...linkedFolders(project)];
  const folders = [...made].filter((folder) => inUse.some((location) => isWithin(folder, location)));
  const emptied = [...made].filter(
    (folder) =>
      !folders.includes(folder) && folder !== '.' && project.folders.some((known) => isWithin(folder, known)),
  );

  const text = formatReceipt({ skills: [...owned.values()], found, folders });
  const changes: Changes = new Map();
  if (owned.size + found.length === 0) {
    if (project.receipt) changes.set(RECEIPT, null);
  } else if (!project.receipt || text !== formatReceipt(project.receipt)) changes.set(RECEIPT, fileOf(text));
  return { changes, emptied };
}
