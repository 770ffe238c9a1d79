import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { compareText } from '../../model/text.ts';
import { lockedFile, withFilesOnOneLine } from '../../pins/lock.ts';
import { isCommit, skillFolderName } from '../../pins/manifest.ts';
import { choiceSchema, formatVersion, sourceName, storedChoice } from './choices.ts';

export const INSTALL_LOCK = 'skillsite.install.lock.json';

const installedSkill = z.object({
  name: skillFolderName,
  files: z
    .array(lockedFile)
    .min(1)
    .transform((files) => files.toSorted((left, right) => compareText(left.path, right.path))),
});

/** It names agents and no folders, so that it cannot point anywhere else. */
const installedSource = z
  .object({
    /** As it was when these skills were chosen. */
    choice: choiceSchema,
    kind: z.enum(['git', 'url', 'folder']),
    pin: z.string(),
    skills: z.array(installedSkill),
  })
  .refine(({ kind, pin }) => (kind === 'git' ? isCommit(pin) : /^sha256:[0-9a-f]{64}$/.test(pin)), {
    path: ['pin'],
    error: 'expected a full commit or a digest',
  });

export type InstalledSkill = z.output<typeof installedSkill>;
export type InstalledSource = z.output<typeof installedSource>;

const lockSchema = z.object({ version: formatVersion, sources: z.array(installedSource) });

export function parseInstallLock(bytes: Uint8Array): InstalledSource[] {
  try {
    return parseJsonFile(INSTALL_LOCK, bytes, lockSchema).sources;
  } catch (error) {
    if (!(error instanceof SkillsiteError)) throw error;
    throw new SkillsiteError(
      error.message,
      'Restore the lock from git; after a merge conflict, take either side. Or delete it, and `skillsite install` takes what the sources offer now.',
    );
  }
}

export function formatInstallLock(lock: InstalledSource[]): string {
  const sources = lock
    .toSorted((left, right) => compareText(sourceName(left.choice), sourceName(right.choice)))
    .map(({ choice, kind, pin, skills }) => ({
      choice: storedChoice(choice),
      kind,
      pin,
      skills: skills.toSorted((left, right) => compareText(left.name, right.name)),
    }));
  return withFilesOnOneLine({ version: 1, sources });
}
