import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { isBusy, renameWhenFree } from '../../files/rename-when-free.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { MemoryFile } from '../../model/memory-files.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import type { Changes } from './changes.ts';
import type { FolderLock } from './folder-lock.ts';
import { entryAt, removeEmptyFolders, requireRealFolders, stateAt, type States } from './on-disk.ts';
import type { StoreLayout } from './store-layout.ts';

/** `found` is the state of what the step replaces. A journal is read from a folder that we do not trust. */
const journalSchema = ({ owns, outposts = [] }: StoreLayout) =>
  z.array(
    z.object({
      location: z.string().refine((location) => {
        const outpost = outposts.find((folder) => isWithin(folder, location));
        return isSafePath(outpost ? location.slice(outpost.length + 1) : location) && owns(location);
      }),
      removes: z.boolean(),
      found: z.string(),
    }),
  );
type Entry = z.output<ReturnType<typeof journalSchema>>[number];
type Step = Entry & Record<'target' | 'staged' | 'displaced', string>;

const JOURNAL = 'journal.json';
const journalOf = (root: string, { workFolder }: StoreLayout) => join(root, workFolder, JOURNAL);

function stepOf(root: string, { workFolder, outposts = [] }: StoreLayout, entry: Entry, index: number): Step {
  const work = resolve(root, outposts.find((folder) => isWithin(folder, entry.location)) ?? '.', workFolder);
  const target = resolve(root, entry.location);
  return { ...entry, target, staged: join(work, `new-${index}`), displaced: join(work, `old-${index}`) };
}

/**
 * Makes all the changes or none. Everything is written aside first; once the journal is in place
 * only renames remain, and `finishInterrupted` can do any that a killed run did not reach.
 */
export function commitChanges(
  root: string,
  layout: StoreLayout,
  lock: FolderLock,
  changes: Changes,
  seen: States,
): void {
  const entries = [...changes].map(([location, content]) => ({
    location,
    removes: content === null,
    found: seen.get(location) ?? stateAt(root, location),
  }));
  const steps = entries.map((entry, index) => stepOf(root, layout, entry, index));
  for (const { location, staged } of steps) {
    requireLock(lock);
    requireRealFolders(root, location);
    const content = changes.get(location);
    if (content instanceof Map) for (const [path, file] of content) write(join(staged, path), file);
    else if (content) write(staged, content);
  }
  // Most edits are caught here, before anything has moved.
  for (const step of steps) if (isEdited(step, step.target)) throw editedMeanwhile(step);
  requireLock(lock);
  const journal = journalOf(root, layout);
  writeFileSync(`${journal}.part`, JSON.stringify(entries));
  renameWhenFree(`${journal}.part`, journal);
  carryOut(root, layout, steps, { isFresh: true, force: false });
}

function requireLock(lock: FolderLock): void {
  if (lock.isHeld()) return;
  throw new SkillsiteError(
    'This run was held up so long that another took its turn, so it changed nothing.',
    'Run it again.',
  );
}

const isEdited = ({ location, found }: Step, path: string) =>
  entryAt(path) !== undefined && stateAt(path, '.', location) !== found;

const editedMeanwhile = ({ location }: Step) =>
  new SkillsiteError(
    `${location} was edited while this command ran, so nothing was changed.`,
    'Run it again.',
  );

export function isInterrupted(root: string, layout: StoreLayout): boolean {
  const journal = journalOf(root, layout);
  return entryAt(dirname(journal))?.isDirectory() === true && entryAt(journal) !== undefined;
}

export function finishInterrupted(root: string, layout: StoreLayout, force: boolean): void {
  const steps = parseJsonFile(
    `${layout.workFolder}/${JOURNAL}`,
    readFileSync(journalOf(root, layout)),
    journalSchema(layout),
  ).map((entry, index) => stepOf(root, layout, entry, index));
  for (const step of steps) {
    requireRealFolders(root, step.location);
    const edited = [...(isPending(step) ? [step.target] : []), step.displaced].find((at) =>
      isEdited(step, at),
    );
    if (force || !edited) continue;
    throw new SkillsiteError(
      `An earlier run was interrupted before it replaced ${step.location}, which has been edited since.`,
      `Copy your edit from ${edited} to somewhere safe, then finish that run with \`${layout.forceCommand}\`.`,
    );
  }
  const isFresh = steps.every((step) => isPending(step) && !entryAt(step.displaced));
  carryOut(root, layout, steps, { isFresh, force });
}

const isPending = ({ removes, staged, displaced }: Step) =>
  removes ? !entryAt(displaced) : entryAt(staged) !== undefined;

/** All that is replaced moves aside, where nobody can edit it, and is checked there before anything new moves in. */
function carryOut(
  root: string,
  layout: StoreLayout,
  steps: Step[],
  { isFresh, force }: Record<'isFresh' | 'force', boolean>,
): void {
  const pending = steps.filter(isPending);
  const prunable = [...new Set(steps.flatMap(({ location }) => ancestorsOf(location).slice(0, -1)))].filter(
    (folder) => layout.owns(folder) || !entryAt(resolve(root, folder)),
  );
  const done: [from: string, to: string][] = [];
  let current = '';
  function move({ location }: Step, from: string, to: string): void {
    current = location;
    mkdirSync(dirname(to), { recursive: true });
    renameWhenFree(from, to);
    done.push([from, to]);
  }
  try {
    for (const step of pending.filter(({ target }) => entryAt(target))) {
      rmSync(step.displaced, { recursive: true, force: true });
      move(step, step.target, step.displaced);
    }
    for (const step of pending) if (!force && isEdited(step, step.displaced)) throw editedMeanwhile(step);
    for (const step of pending.filter(({ removes }) => !removes)) {
      if (entryAt(step.target)) throw editedMeanwhile(step);
      move(step, step.staged, step.target);
    }
  } catch (error) {
    // A file that was saved again while its old self lay aside keeps its place.
    for (const [from, to] of done.reverse())
      renameWhenFree(to, entryAt(from) ? `${from}.${Date.now()}.orig` : from);
    // What an earlier run began cannot be undone, so its journal stays for another try.
    if (isFresh) rmSync(journalOf(root, layout));
    if (!isBusy(error)) throw error;
    throw new SkillsiteError(
      `${current} is in use or is protected, so it cannot be replaced.`,
      'Close any editor, terminal or file browser that has it open, check its permissions, and run the command again.',
    );
  } finally {
    removeEmptyFolders(root, prunable);
  }
  rmSync(journalOf(root, layout));
}

function write(path: string, { bytes, executable }: MemoryFile): void {
  mkdirSync(dirname(path), { recursive: true });
  // Exclusive, so that names which this disk cannot tell apart fail instead of overwriting each other.
  writeFileSync(path, bytes, { flag: 'wx', mode: executable ? 0o755 : 0o644 });
}
