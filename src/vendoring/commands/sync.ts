import { lockedLocations } from '../../pins/drift.ts';
import { unitOf } from '../../pins/layout.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { planSource } from '../plan/plan-source.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { emptyPlan } from '../plan/plan.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { noManifest, type Workspace } from '../workspace.ts';
import { everySource } from '../../sources/fetch/fetcher.ts';

/** Makes `upstream/` and the lock match the manifest. Gives what it wrote and removed there. */
export async function sync(
  workspace: Workspace,
): Promise<{ changed: boolean; written: string[]; removed: string[] }> {
  if (!workspace.manifest) throw noManifest(workspace.root);
  const plan = emptyPlan(workspace, () => true);
  const planned = await everySource(workspace.sources, async (source) => ({
    source,
    locked: await planSource(workspace, plan, source),
  }));
  plan.lock = planned.map(({ locked }) => locked);

  const wanted = new Set([...lockedLocations(plan.lock).keys()].map(unitOf));
  for (const { location } of workspace.drift)
    if (!wanted.has(unitOf(location))) plan.changes.set(unitOf(location), null);
  const changed = await applyPlan(workspace, plan);
  const library = withChanges(workspace.library, plan.changes);
  for (const { source, locked } of planned) await adviseAfterFetch(workspace, source, locked, library);
  const units = [...plan.changes.keys()].sort();
  return {
    changed,
    written: units.filter((unit) => wanted.has(unit)),
    removed: units.filter((unit) => !wanted.has(unit)),
  };
}
