import { posix } from 'node:path';
import { z } from 'zod';
import { parseJsonFile } from '../files/json-file.ts';
import { isSafePath } from '../files/safe-path.ts';
import { SkillsiteError } from '../model/errors.ts';
import { compareText, slugify } from '../model/text.ts';
import { LOCK_FILE, pluginFolderName } from './layout.ts';
import { skillFolderName, type PinnedSource } from './manifest.ts';

/** Version 2 adds whole plugins and `choice`. A lock that has neither is written as version 1. */
const VERSION = 2;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'expected 64 hex digits');
const safePath = z.string().refine(isSafePath, 'expected a path that stays inside its folder');

export const lockedFile = z.object({
  path: safePath,
  mode: z.enum(['644', '755']),
  sha256,
  /** The hash with LF line ends, for a text file that has CRLF ones. */
  sha256Lf: sha256.optional(),
});

/** A skill, or with `plugin` a whole plugin. */
const lockedSkill = z.object({
  /** That of its folder. */
  name: skillFolderName,
  /** Where the source keeps it. */
  from: z.string(),
  /** Its source's pin. A merge can join one branch's new skill to another's moved pin, and only this shows it. */
  pin: z.string().optional(),
  /** `entries` are what the source's marketplaces say of it, by their format. */
  plugin: z
    .object({
      name: z.string(),
      otherNames: z.array(z.string()).optional(),
      entries: z.record(z.string(), z.record(z.string(), z.unknown())),
    })
    .optional(),
  /** When the source last changed each skill in it, by the skill's folder. */
  changed: z.record(z.string(), z.iso.datetime()).optional(),
  /** The `license` in its frontmatter or manifest. */
  license: z.string().optional(),
  /** The `license` of its plugin in the source, and that plugin's folder. */
  pluginLicense: z.object({ folder: z.string(), name: z.string() }).optional(),
  /** As fetched. */
  files: z.array(lockedFile),
  /** `sha256` is that of the patch file. `files` are those that it adds or changes, as patched. */
  patch: z.object({ sha256, files: z.array(lockedFile), removed: z.array(safePath) }).optional(),
});

const lockedSource = z.object({
  slug: z.string().refine((slug) => slug !== '' && slug === slugify(slug), 'expected a slug'),
  origin: z.string(),
  pin: z.string(),
  path: z.string().optional(),
  /** What the manifest asked for, where the names alone do not tell. */
  choice: z
    .object({ follow: z.boolean(), except: z.array(z.string()), named: z.array(z.string()).optional() })
    .optional(),
  licenseFiles: z.array(lockedFile),
  skills: z.array(lockedSkill),
});

const lockSchema = z.looseObject({ version: z.int().positive() }).transform((lock) => {
  if (lock.version > VERSION) throw new NewerLockError(lock.version);
  return lock;
});

export type LockedFile = z.output<typeof lockedFile>;
export type LockedSkill = z.output<typeof lockedSkill>;
export type LockedSource = z.output<typeof lockedSource>;

class NewerLockError extends SkillsiteError {
  constructor(version: number) {
    super(
      `${LOCK_FILE} has version ${version}, and this skillsite reads up to version ${VERSION}.`,
      'Upgrade skillsite.',
    );
  }
}

/** A lock that can be written again from the manifest, such as one with merge conflicts. */
export class DamagedLockError extends SkillsiteError {}

export function parseLock(bytes: Uint8Array): LockedSource[] {
  try {
    return parseJsonFile(
      LOCK_FILE,
      bytes,
      lockSchema.pipe(z.looseObject({ version: z.int(), sources: z.array(lockedSource) })),
    ).sources;
  } catch (error) {
    if (error instanceof NewerLockError || !(error instanceof SkillsiteError)) throw error;
    throw new DamagedLockError(error.message, 'Run `skillsite vendor sync` to write the lock again.');
  }
}

export function formatLock(sources: LockedSource[]): string {
  const sorted = sources
    .map((source) => ({ ...source, skills: source.skills.toSorted((a, b) => compareText(a.name, b.name)) }))
    .sort((a, b) => compareText(a.slug, b.slug));
  const version = sources.some(({ choice, skills }) => choice ?? skills.some(({ plugin }) => plugin)) ? 2 : 1;
  return withFilesOnOneLine({ version, sources: z.array(lockedSource).parse(sorted) });
}

/** JSON with a line for each file, so that a changed file is one changed line in a review. */
export function withFilesOnOneLine(lock: object): string {
  const json = JSON.stringify(lock, null, 2);
  return `${json.replace(/\{\n +"path": [^\n]*\n(?: +"(?:mode|sha256|sha256Lf)": .*\n)+ +\}/g, (file) => file.replace(/\n */g, ' '))}\n`;
}

export function choiceOf({ follow, except, skills, wholePlugins }: PinnedSource): LockedSource['choice'] {
  const choice = { follow, except: except.toSorted() };
  const named = [...skills, ...wholePlugins.map(pluginFolderName)].sort();
  if (follow && named.length > 0) return { ...choice, named };
  return follow || except.length > 0 ? choice : undefined;
}

/** The skills that were fetched at another pin than the one that their source now has. */
export function strandedSkills({ pin, skills }: LockedSource): LockedSkill[] {
  return skills.filter((skill) => (skill.pin ?? pin) !== pin);
}

/** The files that belong in the skill's folder, with its patch applied. */
export function expectedFiles({ files, patch }: LockedSkill): LockedFile[] {
  if (!patch) return files;
  const replaced = new Set([...patch.removed, ...patch.files.map((file) => file.path)]);
  return [...files.filter((file) => !replaced.has(file.path)), ...patch.files];
}

/** The folders in a vendored plugin that have a SKILL.md. */
export function skillFoldersIn(unit: LockedSkill): string[] {
  return expectedFiles(unit).flatMap(({ path }) =>
    /(^|\/)skill\.md$/i.test(path) ? posix.dirname(path) : [],
  );
}
