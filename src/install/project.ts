import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { executablesInGit } from '../git/file-modes.ts';
import { SkillsiteError } from '../model/errors.ts';
import { isSkillFolderName } from '../pins/manifest.ts';
import { entryAt } from '../sources/store/on-disk.ts';
import type { StoreLayout } from '../sources/store/store-layout.ts';
import { isAgentFolder, type Scope } from './agents.ts';
import { INSTALL_FILE, parseChoices, type Choice } from './files/choices.ts';
import { INSTALL_LOCK, parseInstallLock, type InstalledSource } from './files/install-lock.ts';

/** A folder that skills are installed in, as it was found. */
export interface Project extends Scope {
  installFile?: Buffer;
  lockFile?: Buffer;
  /** Without an install file, those that the lock records. */
  choices: Choice[];
  lock: InstalledSource[];
  /** The disk keeps no executable bits. */
  modeless: boolean;
}

export const commandFor = ({ global }: Scope) => `skillsite install${global ? ' --global' : ''}`;

export function layoutOf(scope: Scope): StoreLayout {
  return {
    command: 'install',
    forceCommand: `${commandFor(scope)} --force`,
    workFolder: '.skillsite-install',
    owns: (location) =>
      [INSTALL_FILE, INSTALL_LOCK].includes(location) ||
      (isAgentFolder(scope, posix.dirname(location)) && isSkillFolderName(posix.basename(location))),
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
  return { ...scope, installFile, lockFile, choices, lock, modeless };
}

export function readOwnFile({ root }: Scope, name: string): Buffer | undefined {
  const entry = entryAt(join(root, name));
  if (!entry || entry.isFile()) return entry && readFileSync(join(root, name));
  throw new SkillsiteError(
    `${name} is a link or a folder, where a file is needed.`,
    'Put the file itself there.',
  );
}

export function requireInstalled(project: Project): void {
  if (project.installFile || project.lockFile) return;
  throw new SkillsiteError(
    `${project.root} has no ${INSTALL_FILE}.`,
    `Run the command in the folder that has one, or choose skills with \`${commandFor(project)} <source>\`.`,
  );
}

export const lockedFor = ({ lock }: Project, { source }: Choice) =>
  lock.find(({ choice }) => choice.source === source);
