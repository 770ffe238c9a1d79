import { patchFile, skillFolder } from '../../pins/layout.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { removeFromManifest } from '../../sources/store/edit-manifest.ts';
import { manifestWith } from '../manifest-entry.ts';
import { warnOfSiblings } from '../plan/advice.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { planMarketplaces, planSource } from '../plan/plan-source.ts';
import { emptyPlan, replaceSource } from '../plan/plan.ts';
import { noManifest, type Workspace } from '../workspace.ts';
import { findSource, findVendored, notPinned, vendoredFrom, type Vendored } from './select.ts';

/** Removes skills, plugins or whole sources. A source that is not followed goes with the last thing taken from it. */
export async function remove(workspace: Workspace, targets: string[]): Promise<Vendored[]> {
  const { sources } = workspace;
  if (!workspace.manifest) throw noManifest(workspace.root);
  const named = new Map<string, Vendored>();
  const whole = new Set<PinnedSource>();
  for (const target of targets) {
    const [item, source] = [findVendored(workspace, target), findSource(sources, target)];
    // A repository, its plugin and a skill in that often have one name.
    if (item && (item.kind === 'skill' || !source)) named.set(String(item.spellings), item);
    else if (source) whole.add(source);
    else throw notPinned(workspace, 'skill, plugin or source', target);
  }

  const plan = emptyPlan(workspace);
  const removed: Vendored[] = [];
  let manifest = workspace.manifest.toString();
  for (const [index, source] of [...sources.entries()].reverse()) {
    const { slug, follow } = source;
    const going = whole.has(source)
      ? vendoredFrom(workspace, source).filter(({ kind }) => kind !== 'skill-in-plugin')
      : [...named.values()].filter((item) => item.source === source);
    if (going.length === 0 && !whole.has(source)) continue;
    removed.unshift(...going);
    const stays = (kind: Vendored['kind']) => (name: string) =>
      !going.some((item) => item.kind === kind && item.name === name);
    const excepted = going.flatMap((item) =>
      item.plugin ? `${item.plugin}:${item.name}` : follow ? item.name : [],
    );
    const rest = {
      ...source,
      skills: source.skills.filter(stays('skill')),
      wholePlugins: source.wholePlugins.filter(stays('plugin')),
      except: [...new Set([...source.except, ...excepted])],
    };
    const units = going.flatMap(({ kind, unit }) => (kind === 'skill-in-plugin' ? [] : unit));
    const before = workspace.lock.find((entry) => entry.slug === slug);
    if (whole.has(source) || (!follow && rest.skills.length + rest.wholePlugins.length === 0)) {
      replaceSource(plan, slug);
      manifest = removeFromManifest(manifest, ['sources'], (_, at) => at === index);
    } else {
      const locked = before && {
        ...before,
        skills: before.skills.filter(({ name }) => !units.includes(name)),
      };
      if (locked && excepted.length === 0) planMarketplaces(plan, locked, before);
      replaceSource(plan, slug, excepted.length > 0 ? await planSource(workspace, plan, rest) : locked);
      manifest = manifestWith(manifest, rest);
    }
    for (const unit of units)
      plan.changes.set(skillFolder(slug, unit), null).set(patchFile(slug, unit), null);
  }
  await applyPlan(workspace, plan, manifest);
  for (const locked of plan.lock) {
    const names = removed.flatMap(({ source, name }) => (source.slug === locked.slug ? name : []));
    await warnOfSiblings(workspace, withChanges(workspace.library, plan.changes), locked, names);
  }
  return removed;
}
