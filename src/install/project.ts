import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { executablesInGit } from '../git/file-modes.ts';
import { SkillsiteError } from '../model/errors.ts';
import { ancestorsOf } from '../model/paths.ts';
import { isSkillFolderName } from '../pins/manifest.ts';
import { entryAt } from '../sources/store/on-disk.ts';
import type { StoreLayout } from '../sources/store/store-layout.ts';
import { agentFolders, type Scope } from './agents.ts';
import { INSTALL_FILE, LIKENESSES, parseChoices, sourceName, type Choice } from './files/choices.ts';
import { clientLockLocation, readClientLock, type ClientLock } from './files/client-lock.ts';
import { INSTALL_LOCK, parseInstallLock, type InstalledSource } from './files/install-lock.ts';
import { readReceipt, RECEIPT, RECEIPT_NAME, WORK_FOLDER, type Receipt } from './files/receipt.ts';

/** A folder that skills are installed in, as it was found. */
export interface Project extends Scope {
  installFile?: Buffer;
  lockFile?: Buffer;
  /** Without an install file, those that the lock records. */
  choices: Choice[];
  lock: InstalledSource[];
  receipt?: Receipt;
  client: ClientLock;
  /** Every folder that some agent's skills would go to. */
  folders: string[];
  /** The disk keeps no executable bits. */
  modeless: boolean;
}

export const commandFor = ({ global }: Scope) => `skillsite install${global ? ' --global' : ''}`;

/** The files that a run reads at its start, and may replace at its end. */
export const recordsOf = (scope: Scope) => [INSTALL_FILE, INSTALL_LOCK, clientLockLocation(scope)];

/** A receipt or a journal may name any path, and only a skill's folder in an agent's folder is ever acted on. */
export const isSkillPlace = ({ folders }: Pick<Project, 'folders'>, location: string) =>
  folders.includes(posix.dirname(location)) && isSkillFolderName(posix.basename(location));

export function layoutOf(scope: Scope): StoreLayout {
  const [folders, records] = [agentFolders(scope), [RECEIPT, ...recordsOf(scope)]];
  return {
    command: 'install',
    forceCommand: `${commandFor(scope)} --force`,
    workFolder: WORK_FOLDER,
    receipt: RECEIPT_NAME,
    outposts: scope.global
      ? [...folders, posix.dirname(clientLockLocation(scope))].filter((folder) => folder !== '.')
      : [],
    owns: (location) =>
      records.includes(location) ||
      [location, ...ancestorsOf(location)].some((at) => isSkillPlace({ folders }, at)),
  };
}

export function remediesOf(scope: Scope) {
  const command = commandFor(scope);
  return { review: `${command} --update --dry-run`, remove: `${command} --remove`, manifest: INSTALL_FILE };
}

export async function readProject(scope: Scope): Promise<Project> {
  const [installFile, lockFile] = [INSTALL_FILE, INSTALL_LOCK].map((name) => readOwnFile(scope, name));
  const lock = lockFile ? parseInstallLock(lockFile) : [];
  const choices = installFile ? parseChoices(installFile) : lock.map(({ choice }) => choice);
  const modeless = (await executablesInGit(scope.root)) !== undefined;
  const [receipt, client, folders] = [readReceipt(scope.root), readClientLock(scope), agentFolders(scope)];
  return { ...scope, installFile, lockFile, choices, lock, receipt, client, folders, modeless };
}

function readOwnFile({ root }: Scope, name: string): Buffer | undefined {
  const entry = entryAt(join(root, name));
  if (!entry || entry.isFile()) return entry && readFileSync(join(root, name));
  throw new SkillsiteError(
    `${name} is a link or a folder, where a file is needed.`,
    'Put the file itself there.',
  );
}

export function requireInstalled(project: Project): void {
  if (project.installFile || project.lockFile || project.receipt) return;
  throw new SkillsiteError(
    `${project.root} has no ${INSTALL_FILE}.`,
    `Run the command in the folder that has one, or choose skills with \`${commandFor(project)} <source>\`.`,
  );
}

/** The entry of the lock that answers a choice, or else the nearest from the same source, which has its pin. */
export function lockedFor({ lock }: Project, choice: Choice): InstalledSource | undefined {
  const entries = lock.filter((entry) => sourceName(entry.choice) === sourceName(choice));
  return LIKENESSES.flatMap((isLike) => entries.filter((entry) => isLike(entry.choice, choice)))[0];
}
