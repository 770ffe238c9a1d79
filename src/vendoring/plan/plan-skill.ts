import type { Files } from '../../model/memory-files.ts';
import { readHead } from '../../markdown/read-document.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { patchFile, skillFolder } from '../../pins/layout.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import type { FetchedSkill } from '../../sources/choose/fetch-skills.ts';
import { localOriginal, localPatch } from './local-copies.ts';
import { lockedPatch, makePatch, mergeSkill, patchedFiles } from '../patch/patches.ts';
import type { Plan } from './plan.ts';
import type { Workspace } from '../workspace.ts';

interface SkillToWrite {
  slug: string;
  name: string;
  fetched: FetchedSkill;
  /** Has another name when this skill replaces it. */
  before?: LockedSkill;
}

/** Adds the skill or plugin, with its patch applied, to the plan, and gives its entry for the lock. */
export async function planSkill(workspace: Workspace, plan: Plan, skill: SkillToWrite): Promise<LockedSkill> {
  const { slug, name, fetched } = skill;
  const [folder, patchPath] = [skillFolder(slug, name), patchFile(slug, name)];
  const entry = fetched.files.get('SKILL.md');
  const license = entry && readHead(entry.bytes).frontmatter.fields.get('license')?.value;
  const locked: LockedSkill = {
    name,
    from: fetched.from,
    license: typeof license === 'string' ? license : undefined,
    pluginLicense: fetched.pluginLicense,
    files: fingerprints(fetched.files),
  };
  for (const file of locked.files) plan.expendable.push({ ...file, path: `${folder}/${file.path}` });
  plan.warnings.push(...fetched.warnings.map((warning) => `${name}: ${warning}`));
  plan.changes.set(folder, fetched.files);

  const recorded = await recordedPatch(workspace, plan, skill);
  if (!recorded) return locked;
  const recordedAt = patchFile(slug, skill.before?.name ?? name);
  plan.expendable.push(...fingerprints(new Map([[recordedAt, { bytes: recorded, executable: false }]])));
  const patch = await carriedOver(workspace, plan, skill, recorded, locked);
  if (patch.length === 0) {
    plan.changes.set(patchPath, null);
    plan.warnings.push(`${patchPath} no longer changes anything, and is removed.`);
    return locked;
  }
  const patched = await patchedFiles(workspace.scratch, fetched.files, patch);
  if (typeof patched === 'string') {
    throw new SkillsiteError(
      `${patchPath} is damaged, or conflicts with the pinned version of "${name}": ${patched}. Nothing was changed.`,
      `Fix it, record it again from the skill's files with \`skillsite vendor patch ${name} --force\`, or delete it and run \`skillsite vendor sync --force\`.`,
    );
  }
  plan.changes.set(folder, patched);
  if (Buffer.compare(patch, recorded) !== 0 || !workspace.library.files.has(patchPath))
    plan.changes.set(patchPath, { bytes: patch, executable: false });
  return { ...locked, patch: lockedPatch(fetched.files, patched, patch) };
}

/** A patch that has gone missing is put back like any other file, unless --force lets it go. */
async function recordedPatch(
  workspace: Workspace,
  plan: Plan,
  { slug, name, before }: SkillToWrite,
): Promise<Uint8Array | undefined> {
  const path = patchFile(slug, before?.name ?? name);
  if (workspace.library.files.has(path)) return workspace.library.read(path);
  if (!before?.patch) return undefined;
  if (workspace.force) return void plan.warnings.push(`${path} is gone, so "${name}" is no longer patched.`);
  const patch = await localPatch(workspace, slug, before);
  if (patch) return patch;
  throw new SkillsiteError(
    `${path} is missing. Nothing was changed.`,
    `Record it again with \`skillsite vendor patch ${name}\`, or drop it with --force.`,
  );
}

/** The patch, made to fit the fetched version where that is not the one that it was made for. */
async function carriedOver(
  workspace: Workspace,
  plan: Plan,
  skill: SkillToWrite,
  patch: Uint8Array,
  locked: LockedSkill,
): Promise<Uint8Array> {
  const { slug, fetched, before } = skill;
  if (!before || identical(before.files, locked.files)) return patch;
  const base: Files | undefined = await localOriginal(workspace, slug, before);
  const ours = base && (await patchedFiles(workspace.scratch, base, patch));
  if (!base || !(ours instanceof Map)) return patch;

  const { files, conflicts } = await mergeSkill(workspace.scratch, { base, ours, theirs: fetched.files });
  const path = patchFile(slug, before.name);
  if (conflicts.length > 0)
    plan.conflicts.push(`${path} conflicts with upstream's change to ${conflicts.join(', ')}`);
  return makePatch(workspace.scratch, fetched.files, files);
}
