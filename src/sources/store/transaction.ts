import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { ancestorsOf } from '../../model/paths.ts';
import { parseJsonFile } from '../../files/json-file.ts';
import type { MemoryFile } from '../../model/memory-files.ts';
import { isBusy, renameWhenFree } from '../../files/rename-when-free.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isFinderLitter } from '../../pins/drift.ts';
import { fingerprint } from '../../pins/fingerprint.ts';
import { sha256 } from '../../model/hashes.ts';
import { entryAt, readOnDisk, requireRealFolders } from './on-disk.ts';
import type { Changes } from './changes.ts';
import type { FolderLock } from './folder-lock.ts';
import type { StoreLayout } from './store-layout.ts';

/** `found` is the hash of what the step replaces. A journal is read from a folder that we do not trust. */
const journalSchema = ({ owns }: StoreLayout) =>
  z.array(
    z.object({
      location: z.string().refine((location) => isSafePath(location) && owns(location)),
      removes: z.boolean(),
      found: z.string(),
    }),
  );
type Step = z.output<ReturnType<typeof journalSchema>>[number];

const JOURNAL = 'journal.json';
const staged = (work: string, index: number) => join(work, `new-${index}`);
const displaced = (work: string, index: number) => join(work, `old-${index}`);

/**
 * Makes all the changes or none. Everything is written aside first; once the journal is in place
 * only renames remain, and `finishInterrupted` can do any that a killed run did not reach.
 */
export function commitChanges(root: string, layout: StoreLayout, changes: Changes, lock: FolderLock): void {
  const work = join(root, layout.workFolder);
  const steps = [...changes].map(([location, content], index): Step => {
    requireLock(lock);
    requireRealFolders(root, location);
    if (content instanceof Map)
      for (const [path, file] of content) write(join(staged(work, index), path), file);
    else if (content) write(staged(work, index), content);
    return { location, removes: content === null, found: hashOf(root, location) };
  });
  requireLock(lock);
  const journal = join(work, JOURNAL);
  writeFileSync(`${journal}.part`, JSON.stringify(steps));
  renameWhenFree(`${journal}.part`, journal);
  carryOut(root, work, steps);
}

function requireLock(lock: FolderLock): void {
  if (lock.isHeld()) return;
  throw new SkillsiteError(
    'This run was held up so long that another took its turn, so it changed nothing.',
    'Run it again.',
  );
}

export function isInterrupted(root: string, layout: StoreLayout): boolean {
  const work = join(root, layout.workFolder);
  return entryAt(work)?.isDirectory() === true && entryAt(join(work, JOURNAL)) !== undefined;
}

export function finishInterrupted(root: string, layout: StoreLayout, force: boolean): void {
  const work = join(root, layout.workFolder);
  const steps = parseJsonFile(
    `${layout.workFolder}/${JOURNAL}`,
    readFileSync(join(work, JOURNAL)),
    journalSchema(layout),
  );
  for (const [index, step] of steps.entries()) {
    const { location, found } = step;
    requireRealFolders(root, location);
    if (
      force ||
      !isPending(work, step, index) ||
      !entryAt(join(root, location)) ||
      hashOf(root, location) === found
    )
      continue;
    throw new SkillsiteError(
      `An earlier run was interrupted before it replaced ${location}, which has been edited since.`,
      `Copy your edit somewhere safe, then finish that run with \`${layout.forceCommand}\`.`,
    );
  }
  carryOut(root, work, steps);
}

function isPending(work: string, { removes }: Step, index: number): boolean {
  return removes ? !entryAt(displaced(work, index)) : entryAt(staged(work, index)) !== undefined;
}

function carryOut(root: string, work: string, steps: Step[]): void {
  const done: [from: string, to: string][] = [];
  function move(from: string, to: string): void {
    mkdirSync(dirname(to), { recursive: true });
    renameWhenFree(from, to);
    done.push([from, to]);
  }
  const isFresh = steps.every(
    (step, index) => isPending(work, step, index) && !entryAt(displaced(work, index)),
  );
  let current = '';
  try {
    for (const [index, step] of steps.entries()) {
      if (!isPending(work, step, index)) continue;
      current = step.location;
      const target = join(root, step.location);
      if (entryAt(target)) {
        rmSync(displaced(work, index), { recursive: true, force: true });
        move(target, displaced(work, index));
      }
      if (!step.removes) move(staged(work, index), target);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) renameWhenFree(to, from);
    // What an earlier run began cannot be undone, so its journal stays for another try.
    if (isFresh) rmSync(join(work, JOURNAL));
    if (!isBusy(error)) throw error;
    throw new SkillsiteError(
      `${current} is in use or is protected, so it cannot be replaced.`,
      'Close any editor, terminal or file browser that has it open, check its permissions, and run the command again.',
    );
  } finally {
    pruneEmptyFolders(root, steps);
  }
  rmSync(join(work, JOURNAL));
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
