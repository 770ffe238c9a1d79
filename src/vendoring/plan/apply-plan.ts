import { SkillsiteError } from '../../model/errors.ts';
import { lockedLocations } from '../../pins/drift.ts';
import { LOCK_FILE, MANIFEST_FILE } from '../../pins/layout.ts';
import { readIfPresent, stateAt } from '../../sources/store/on-disk.ts';
import type { Workspace } from '../workspace.ts';
import { ignoredWarnings, lostModeWarnings } from './clone-warnings.ts';
import { indentedList, localEdits, refuseToDiscard } from '../../sources/store/local-edits.ts';
import { changesOf, type Plan } from './plan.ts';

const KEEP_EDITS =
  'Keep edits to a skill with `skillsite vendor patch <skill>`, restore deleted files with `skillsite vendor sync`, or discard the changes with --force.';

const KEEP_PATCH =
  'What it patches would no longer be vendored there. Copy what you need of the patch, then discard it with --force.';

/** Stops a completed plan that would lose someone's work. */
export function checkPlan({ root, library, lock, force }: Workspace, plan: Plan): void {
  const { changes, expendable, repairs, conflicts } = plan;
  const locked = lockedLocations(lock);
  // A patch is local work even when the lock knows it.
  for (const [unit, content] of changes) if (content === null && unit.endsWith('.patch')) locked.delete(unit);
  const edits = localEdits(root, changes, { locked, expendable, mayRestore: repairs, disk: library });
  plan.warnings.push(
    ...refuseToDiscard(
      edits,
      force,
      edits.every((edit) => edit.endsWith('.patch')) ? KEEP_PATCH : KEEP_EDITS,
    ),
  );
  if (conflicts.length > 0 && !force) {
    throw new SkillsiteError(
      `A patch no longer fits, so nothing was changed:${indentedList(conflicts)}`,
      "Undo your edit there and record the rest with `skillsite vendor patch <skill>`, or add --force to take upstream's side where the two clash.",
    );
  }
  plan.warnings.push(...conflicts.map((conflict) => `${conflict}; --force takes upstream's side there.`));
}

/** Writes the plan, its lock and `manifest` together. Gives false when all was so already. */
export async function applyPlan(workspace: Workspace, plan: Plan, manifest?: string): Promise<boolean> {
  const { root, library, tell } = workspace;
  const changes = changesOf(workspace, plan, manifest);
  const seen = new Map([...changes.keys()].map((location) => [location, stateAt(root, location)]));
  checkPlan(workspace, plan);
  if (readIfPresent(root, MANIFEST_FILE)?.toString() !== workspace.manifest?.toString()) {
    throw new SkillsiteError(
      `${MANIFEST_FILE} was edited while this command ran, so nothing was changed.`,
      'Run it again.',
    );
  }
  if (changes.size > 0) workspace.commit(changes, seen);

  const locked = lockedLocations(plan.lock);
  const ignored = await ignoredWarnings(root, [MANIFEST_FILE, LOCK_FILE, ...locked.keys()]);
  for (const warning of [...plan.warnings, ...ignored, ...lostModeWarnings(library, locked)])
    tell(`warning: ${warning}`);
  return changes.size > 0;
}
