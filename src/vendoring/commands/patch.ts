import { isWithin } from '../../model/paths.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Files } from '../../model/memory-files.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { lockedLocations } from '../../pins/drift.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { patchFile, skillFolder } from '../../pins/layout.ts';
import { expectedFiles, type LockedSkill } from '../../pins/lock.ts';
import { editedFiles } from '../patch/edited-files.ts';
import { lockedPatch, makePatch, patchedFiles } from '../patch/patches.ts';
import { originalSkills } from '../plan/original-skills.ts';
import { lockedAtPin } from '../plan/wanted.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { emptyPlan, replaceSource } from '../plan/plan.ts';
import { findVendored, notPinned } from './select.ts';
import type { Workspace } from '../workspace.ts';

/** Records how a vendored skill or plugin differs from upstream. `files` is empty when it no longer does. */
export async function recordPatch(
  workspace: Workspace,
  typed: string,
): Promise<{ path: string; files: string[]; changed: boolean }> {
  const found = findVendored(workspace, typed);
  if (!found) throw notPinned(workspace, 'skill or plugin', typed);
  const { source, unit: name } = found;
  const locked = lockedAtPin(workspace.lock, source);
  const skill = locked?.skills.find((entry) => entry.name === name);
  const original =
    skill &&
    (
      await originalSkills(workspace, source, locked, [
        { name, plugin: skill.plugin?.name, from: skill.from },
      ])
    ).get(name)?.files;
  if (!locked || !skill || !original || !identical(skill.files, fingerprints(original))) {
    throw new SkillsiteError(
      `"${name}" is not vendored at the pin that the manifest has.`,
      'If you moved the pin, put it back until the patch is recorded. Otherwise run `skillsite vendor sync`.',
    );
  }

  const path = patchFile(locked.slug, name);
  const patch = await makePatch(
    workspace.scratch,
    original,
    await recordableFiles(workspace, skillFolder(locked.slug, name), skill, original),
  );
  const patched = patch.length > 0 ? await patchedFiles(workspace.scratch, original, patch) : undefined;
  if (typeof patched === 'string')
    throw new SkillsiteError(
      `The edits to "${name}" cannot be kept as a patch: ${patched}.`,
      'Copy the skill into skills/ to override it instead.',
    );
  const entry = patched && lockedPatch(original, patched, patch);

  const plan = emptyPlan(workspace, (unit) => unit === path);
  replaceSource(plan, locked.slug, {
    ...locked,
    skills: locked.skills.map((other) => (other === skill ? { ...skill, patch: entry } : other)),
  });
  if (entry?.sha256 !== skill.patch?.sha256 || workspace.drift.some(({ location }) => location === path)) {
    plan.changes.set(path, entry ? { bytes: patch, executable: false } : null);
  }
  const superseded = lockedLocations(workspace.lock).get(path);
  if (superseded) plan.expendable.push(superseded);
  const files = [...(entry?.files.map((file) => file.path) ?? []), ...(entry?.removed ?? [])].sort();
  return { path, files, changed: await applyPlan(workspace, plan) };
}

async function recordableFiles(
  { library, drift, tell }: Workspace,
  folder: string,
  skill: LockedSkill,
  original: Files,
): Promise<Files> {
  const link = drift.find(({ kind, location }) => kind === 'link' && isWithin(folder, location));
  if (link)
    throw new SkillsiteError(
      `${link.location} is a link, a node_modules or .git folder, or unreadable, so a patch cannot hold it.`,
      'Remove it, or put a plain file in its place.',
    );
  const { files, leftOut } = await editedFiles(library, folder, original);
  if (
    skill.plugin ? files.size === 0 : ![...files.keys()].some((path) => path.toLowerCase() === 'skill.md')
  ) {
    throw new SkillsiteError(
      `${folder} has no ${skill.plugin ? 'files' : 'SKILL.md'}.`,
      'Restore it with `skillsite vendor sync`, or drop the skill with `skillsite vendor remove`.',
    );
  }
  for (const path of leftOut) {
    const [reason, remedy] = isNeverPublished(path)
      ? ['files with such a name are never published', '']
      : ['git ignores it', ' To record it, run `git add --force` on it first.'];
    tell(
      `warning: The patch leaves out ${folder}/${path}, because ${reason}.\n  \`skillsite vendor verify\` reports it until you move it or undo the change.${remedy}`,
    );
  }
  // A disk with no executable bits must not have their absence recorded as a change.
  for (const { path, mode } of library.modeless ? expectedFiles(skill) : []) {
    const file = files.get(path);
    if (file) files.set(path, { ...file, executable: mode === '755' });
  }
  return files;
}
