import type { FileSource } from '../../files/file-source.ts';
import { wouldBeIgnored } from '../../git/ignored.ts';
import type { Files } from '../../files/memory-source.ts';
import { overlaySource } from '../../files/overlay-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { plural } from '../../model/text.ts';
import { lockedLocations } from '../../pins/drift.ts';
import { fingerprint, fingerprints, sameContent, sameMode, withLf } from '../../pins/fingerprint.ts';
import { LOCK_FILE, MANIFEST_FILE, unitOf } from '../../pins/layout.ts';
import { formatLock, type LockedFile, type LockedSource } from '../../pins/lock.ts';
import { readOnDisk, requireRealFolders } from '../store/on-disk.ts';
import { commitChanges, type Changes } from '../store/transaction.ts';
import { readIfPresent, type Workspace } from '../store/workspace.ts';

/** What a command means to do, worked out in full before anything is touched. */
export interface Plan {
  /** Under `upstream/`. */
  changes: Changes;
  lock: LockedSource[];
  /** Files, by location, that may be overwritten although the lock does not list them. */
  expendable: LockedFile[];
  conflicts: string[];
  warnings: string[];
}

export function emptyPlan({ lock }: Workspace): Plan {
  return { changes: new Map(), lock, expendable: [], conflicts: [], warnings: [] };
}

export function replaceSource(plan: Plan, slug: string, locked?: LockedSource): void {
  plan.lock = [...plan.lock.filter((source) => source.slug !== slug), ...(locked ? [locked] : [])];
}

/** Completes the plan with what the new lock no longer lists, and gives all that it changes in the library. */
export function changesOf(workspace: Workspace, plan: Plan, manifest?: string): Changes {
  const wanted = new Set([...lockedLocations(plan.lock).keys()].map(unitOf));
  for (const location of lockedLocations(workspace.lock).keys())
    if (!wanted.has(unitOf(location))) plan.changes.set(unitOf(location), null);

  const changes: Changes = new Map(plan.changes);
  const lock = Buffer.from(formatLock(plan.lock));
  if (!lock.equals(withLf(readIfPresent(workspace.root, LOCK_FILE) ?? Buffer.of())))
    changes.set(LOCK_FILE, { bytes: lock, executable: false });
  if (manifest !== undefined && manifest !== workspace.manifest?.toString())
    changes.set(MANIFEST_FILE, { bytes: Buffer.from(manifest), executable: false });
  return changes;
}

/** Stops a completed plan that would lose someone's work. */
export function checkPlan(workspace: Workspace, plan: Plan): void {
  const edits = localEdits(workspace, plan, lockedLocations(workspace.lock));
  const list = (lines: string[]) =>
    [...lines.slice(0, 20), ...(lines.length > 20 ? [`and ${lines.length - 20} more`] : [])]
      .map((line) => `\n  ${line}`)
      .join('');
  if (workspace.force) {
    if (edits.length > 0) plan.warnings.push(`--force discards local changes to:${list(edits)}`);
    plan.warnings.push(
      ...plan.conflicts.map((conflict) => `${conflict}; --force takes upstream's side there.`),
    );
  } else if (edits.length > 0) {
    throw new SkillsiteError(
      `This would discard local changes, so nothing was changed:${list(edits)}`,
      'Keep edits to a skill with `skillsite vendor patch <skill>`, or discard them with --force.',
    );
  } else if (plan.conflicts.length > 0) {
    throw new SkillsiteError(
      `A patch no longer fits, so nothing was changed:${list(plan.conflicts)}`,
      "Undo your edit there and record the rest with `skillsite vendor patch <skill>`, or add --force to take upstream's side where the two clash.",
    );
  }
}

/** The library as it is once `changes` are made. */
export function libraryWith({ library }: Workspace, changes: Changes): FileSource {
  return overlaySource(library, new Set(changes.keys()), filesOf(changes));
}

function filesOf(changes: Changes): Files {
  const files: Files = new Map();
  for (const [location, content] of changes) {
    if (content instanceof Map) for (const [path, file] of content) files.set(`${location}/${path}`, file);
    else if (content) files.set(location, content);
  }
  return files;
}

function localEdits(
  { root, library }: Workspace,
  { changes, expendable }: Plan,
  locked: Map<string, LockedFile>,
): string[] {
  const byPath = (files: LockedFile[]) => new Map(files.map((file) => [file.path, file]));
  const [incoming, spare] = [byPath(fingerprints(filesOf(changes))), byPath(expendable)];
  return [...changes].flatMap(([unit, content]) => {
    requireRealFolders(root, unit);
    return readOnDisk(root, unit).flatMap(([location, file]) => {
      // A patch is local work even when the lock knows it.
      const isDroppedPatch = content === null && location === unit && unit.endsWith('.patch');
      const known = [incoming, spare, ...(isDroppedPatch ? [] : [locked])].map((files) =>
        files.get(location),
      );
      const actual = file && fingerprint(location, file);
      const isKnown = known.some(
        (other) => actual && other && sameContent(actual, other) && sameMode(actual, other, library),
      );
      return isKnown ? [] : [location];
    });
  });
}

/** Writes the plan, its lock and `manifest` together. Gives false when all was so already. */
export async function applyPlan(workspace: Workspace, plan: Plan, manifest?: string): Promise<boolean> {
  const { root, tell } = workspace;
  const changes = changesOf(workspace, plan, manifest);
  checkPlan(workspace, plan);
  if (readIfPresent(root, MANIFEST_FILE)?.toString() !== workspace.manifest?.toString()) {
    throw new SkillsiteError(
      `${MANIFEST_FILE} was edited while this command ran, so nothing was changed.`,
      'Run it again.',
    );
  }
  if (changes.size > 0) commitChanges(root, changes, workspace.turn);

  for (const warning of plan.warnings) tell(`warning: ${warning}`);
  const [ignored, ...more] = await wouldBeIgnored(root, [
    MANIFEST_FILE,
    LOCK_FILE,
    ...lockedLocations(plan.lock).keys(),
  ]);
  if (ignored) {
    const others = more.length > 0 ? ` and ${plural(more.length, 'more vendored file')}` : '';
    tell(
      `warning: git ignores ${ignored.path}${others}, because of ${ignored.rule}.\n  A fresh clone would fail to verify. Change that rule, or use \`git add --force\`.`,
    );
  }
  warnOfLostModes(workspace, plan.lock);
  return changes.size > 0;
}

/** Where git reads no modes from the disk it commits a new script without its bit, and only other machines notice. */
function warnOfLostModes({ library, tell }: Workspace, lock: LockedSource[]): void {
  if (!library.modeless) return;
  const scripts = [...lockedLocations(lock)].filter(
    ([location, { mode }]) => mode === '755' && !library.files.get(location)?.executable,
  );
  if (scripts.length === 0) return;
  const paths = scripts.map(([location]) => `\n    ${location}`).join('');
  tell(
    `warning: git reads no executable bits from this disk, so a clone elsewhere would fail to verify.\n  Stage these with \`git add --chmod=+x\`:${paths}`,
  );
}
