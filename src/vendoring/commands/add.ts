import { SkillsiteError } from '../../model/errors.ts';
import { isWithin } from '../../model/paths.ts';
import { withoutLogin } from '../../pins/credentials.ts';
import { MANIFEST_FILE, pluginFolderName, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { licenseName, readLicenses } from '../../sources/fetch/licenses.ts';
import { readPasted } from '../../sources/pin/pasted-page.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { manifestWith } from '../manifest-entry.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { warnOfLeftOut } from '../plan/left-out.ts';
import { outsideWarnings } from '../plan/outside-warnings.ts';
import { planSource } from '../plan/plan-source.ts';
import { absentUnits, emptyPlan, replaceSource } from '../plan/plan.ts';
import type { Workspace } from '../workspace.ts';
import { widenChoice, type Asked } from './widen-choice.ts';
import { sourceToAdd, type SourceRequest } from './source-to-add.ts';

export interface AddRequest extends SourceRequest, Asked {
  license?: string;
  owner?: string;
}

/** Pins a source and vendors what is asked of it, or takes more from a source at the pin that it has. */
export async function add(
  workspace: Workspace,
  typed: AddRequest,
): Promise<{ source: PinnedSource; added: LockedSkill[]; changed: boolean }> {
  const request = { ...typed, ...(await readPasted(workspace, typed)) };
  const pinned = await sourceToAdd(workspace, request);
  const isNew = !workspace.sources.includes(pinned);
  const { choice, places, named } = await widenChoice(workspace, pinned, request);
  const source = {
    ...pinned,
    ...choice,
    license: request.license ?? pinned.license,
    owner: request.owner ?? pinned.owner,
  };

  // Whoever names a skill or plugin whose whole folder is gone wants it back.
  const restored = absentUnits(workspace, source.slug, [...named, ...request.plugins.map(pluginFolderName)]);
  const plan = emptyPlan(workspace, (unit) => restored.has(unit));
  const locked = await planSource(workspace, plan, source, { places });
  if (locked.skills.length === 0 && isNew)
    throw new SkillsiteError(
      `Nothing of ${source.address} is left to take.`,
      'Leave less out with --except.',
    );
  replaceSource(plan, locked.slug, locked);
  if (isNew && !locked.skills.some(({ from }) => isWithin(UPSTREAM_FOLDER, from))) {
    // The name stands for the whole source, so a licence in a folder below the top cannot give it.
    source.license ??= licenseName(await readLicenses((await snapshotAt(workspace, source)).tree, []));
  }
  if (isNew && locked.skills.some(({ plugin }) => plugin))
    source.owner ??=
      (
        await (await snapshotAt(workspace, source)).library?.(source.path)
      )?.marketplaces[0]?.owner?.name.trim() || undefined;
  const changed = await applyPlan(workspace, plan, manifestWith(workspace.manifest, source));

  if (isNew && source.signedAddress && withoutLogin(source.signedAddress) !== source.signedAddress)
    workspace.tell(
      `warning: The login in the address is not saved in ${MANIFEST_FILE}. For later fetches, ${source.kind === 'git' ? "give it to git's credential helper" : 'write it into "url" there, if all who can read that file may have it'}.`,
    );
  const before = workspace.lock.find(({ slug }) => slug === source.slug)?.skills ?? [];
  const added = locked.skills.filter(({ name }) => !before.some((old) => old.name === name));
  if (added.length > 0) {
    if (request.skills.length + request.plugins.length === 0) await warnOfLeftOut(workspace, source, locked);
    const library = await (await snapshotAt(workspace, source)).library?.(source.path);
    const alone = added.flatMap(({ from, plugin }) => (plugin ? [] : from));
    for (const warning of await outsideWarnings(library, alone)) workspace.tell(warning);
  }
  await adviseAfterFetch(workspace, source, locked, withChanges(workspace.library, plan.changes));
  return { source, added, changed };
}
