import { patchFile, skillFolder } from '../../pins/layout.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { warnOfSiblings } from '../plan/advice.ts';
import { removeFromManifest } from '../../sources/store/edit-manifest.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { emptyPlan, replaceSource } from '../plan/plan.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { findSkill, findSource, notPinned } from './select.ts';
import { noManifest, type Workspace } from '../workspace.ts';

/** Removes skills or whole sources, and gives the skills' names. A source goes with its last skill. */
export async function remove(workspace: Workspace, targets: string[]): Promise<string[]> {
  const { sources } = workspace;
  if (!workspace.manifest) throw noManifest(workspace.root);
  const going = new Map<PinnedSource, Set<string>>();
  for (const target of targets) {
    const skill = findSkill(sources, target);
    const source = skill?.source ?? findSource(sources, target);
    if (!source)
      throw notPinned(
        'skill or source',
        target,
        sources.flatMap((known) => [known.slug, ...known.skills]),
      );
    going.set(source, new Set([...(going.get(source) ?? []), ...(skill ? [skill.name] : source.skills)]));
  }

  const plan = emptyPlan(workspace);
  let manifest = workspace.manifest.toString();
  for (const [index, source] of [...sources.entries()].reverse()) {
    const names = going.get(source);
    if (!names) continue;
    const slug = source.slug;
    const locked = workspace.lock.find((entry) => entry.slug === slug);
    const stays = source.skills.some((name) => !names.has(name));
    replaceSource(
      plan,
      slug,
      stays && locked
        ? { ...locked, skills: locked.skills.filter(({ name }) => !names.has(name)) }
        : undefined,
    );
    for (const name of names)
      plan.changes.set(skillFolder(slug, name), null).set(patchFile(slug, name), null);
    manifest = stays
      ? removeFromManifest(manifest, ['sources', index, 'skills'], (name) => names.has(String(name).trim()))
      : removeFromManifest(manifest, ['sources'], (_, at) => at === index);
  }
  await applyPlan(workspace, plan, manifest);
  for (const [source, names] of going) {
    const locked = plan.lock.find(({ slug }) => slug === source.slug);
    if (locked) await warnOfSiblings(workspace, withChanges(workspace.library, plan.changes), locked, names);
  }
  return [...going.values()].flatMap((names) => [...names]);
}
