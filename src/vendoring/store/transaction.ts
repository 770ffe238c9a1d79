import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import { parseJsonFile } from '../../files/json-file.ts';
import type { Files, MemoryFile } from '../../files/memory-source.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isFinderLitter } from '../../pins/drift.ts';
import { fingerprint } from '../../pins/fingerprint.ts';
import { sha256 } from '../../model/hashes.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { entryAt, readOnDisk, requireRealFolders } from './on-disk.ts';
import type { Turn } from './turn.ts';

/** Inside the library, so that what is staged there can be renamed into place. */
export const WORK_FOLDER = '.skillsite-vendor';
const JOURNAL = `${WORK_FOLDER}/journal.json`;

/** From a location in the library to its new content: a folder, a file, or null to remove it. */
export type Changes = Map<string, Files | MemoryFile | null>;

const isOurs = (path: string) =>
  isSafePath(path) && (isWithin(UPSTREAM_FOLDER, path) || path === LOCK_FILE || path === MANIFEST_FILE);

/** `found` is the hash of what the step replaces. */
const journalSchema = z.array(
  z.object({ location: z.string().refine(isOurs), removes: z.boolean(), found: z.string() }),
);
type Step = z.output<typeof journalSchema>[number];

const staged = (root: string, index: number) => join(root, WORK_FOLDER, `new-${index}`);
const displaced = (root: string, index: number) => join(root, WORK_FOLDER, `old-${index}`);

/**
 * Makes all the changes or none. Everything is written aside first; once the journal is in place
 * only renames remain, and `finishInterrupted` can do any that a killed run did not reach.
 */
export function commitChanges(root: string, changes: Changes, turn: Turn): void {
  const steps = [...changes].map(([location, content], index): Step => {
    requireTurn(turn);
    requireRealFolders(root, location);
    if (content instanceof Map)
      for (const [path, file] of content) write(join(staged(root, index), path), file);
    else if (content) write(staged(root, index), content);
    return { location, removes: content === null, found: hashOf(root, location) };
  });
  requireTurn(turn);
  const journal = join(root, JOURNAL);
  writeFileSync(`${journal}.part`, JSON.stringify(steps));
  renameSync(`${journal}.part`, journal);
  carryOut(root, steps);
}

function requireTurn(turn: Turn): void {
  if (turn.isOurs()) return;
  throw new SkillsiteError(
    'This run was held up so long that another took its turn, so it changed nothing.',
    'Run it again.',
  );
}

export function isInterrupted(root: string): boolean {
  return (
    entryAt(join(root, WORK_FOLDER))?.isDirectory() === true && entryAt(join(root, JOURNAL)) !== undefined
  );
}

export function finishInterrupted(root: string, force: boolean): void {
  const steps = parseJsonFile(JOURNAL, readFileSync(join(root, JOURNAL)), journalSchema);
  for (const [index, step] of steps.entries()) {
    const { location, found } = step;
    requireRealFolders(root, location);
    if (
      force ||
      !isPending(root, step, index) ||
      !entryAt(join(root, location)) ||
      hashOf(root, location) === found
    )
      continue;
    throw new SkillsiteError(
      `An earlier run was interrupted before it replaced ${location}, which has been edited since.`,
      'Copy your edit somewhere safe, then finish that run with `skillsite vendor sync --force`.',
    );
  }
  carryOut(root, steps);
}

function isPending(root: string, { removes }: Step, index: number): boolean {
  return removes ? !entryAt(displaced(root, index)) : entryAt(staged(root, index)) !== undefined;
}

function carryOut(root: string, steps: Step[]): void {
  const done: [from: string, to: string][] = [];
  function move(from: string, to: string): void {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    done.push([from, to]);
  }
  const isFresh = steps.every(
    (step, index) => isPending(root, step, index) && !entryAt(displaced(root, index)),
  );
  try {
    for (const [index, step] of steps.entries()) {
      if (!isPending(root, step, index)) continue;
      const target = join(root, step.location);
      if (entryAt(target)) {
        rmSync(displaced(root, index), { recursive: true, force: true });
        move(target, displaced(root, index));
      }
      if (!step.removes) move(staged(root, index), target);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) renameSync(to, from);
    // What an earlier run began cannot be undone, so its journal stays for another try.
    if (isFresh) rmSync(join(root, JOURNAL));
    throw error;
  } finally {
    pruneEmptyFolders(root, steps);
  }
  rmSync(join(root, JOURNAL));
}

function pruneEmptyFolders(root: string, steps: Step[]): void {
  const folders = new Set(steps.flatMap(({ location }) => ancestorsOf(location).slice(0, -1)));
  for (const folder of [...folders].sort().reverse()) {
    const path = join(root, folder);
    if (entryAt(path) && readdirSync(path).every(isFinderLitter)) rmSync(path, { recursive: true });
  }
}

function write(path: string, { bytes, executable }: MemoryFile): void {
  mkdirSync(dirname(path), { recursive: true });
  // Exclusive, so that names which this disk cannot tell apart fail instead of overwriting each other.
  writeFileSync(path, bytes, { flag: 'wx', mode: executable ? 0o755 : 0o644 });
}

function hashOf(root: string, location: string): string {
  return sha256(
    JSON.stringify(readOnDisk(root, location).map(([path, file]) => (file ? fingerprint(path, file) : path))),
  );
}
