import { diffLibraries } from '../../diff/diff-libraries.ts';
import { emptyDiff, summarised, type LibraryDiff } from '../../diff/library-diff.ts';
import type { FileSource } from '../../files/file-source.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Retirement } from '../../model/retired.ts';
import { parseManifest, type PinnedSource } from '../../pins/manifest.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { followRenames } from '../plan/follow-renames.ts';
import { movementOf } from '../../sources/pin/movement.ts';
import { trackOf } from '../../sources/pin/pin-source.ts';
import { editManifest, removeFromManifest } from '../../sources/store/edit-manifest.ts';
import { latestPin } from '../../sources/fetch/fetch-source.ts';
import { planSource } from '../plan/plan-source.ts';
import { applyPlan, checkPlan } from '../plan/apply-plan.ts';
import { absentUnits, changesOf, emptyPlan, replaceSource } from '../plan/plan.ts';
import { upstreamPluginChanges } from '../plan/upstream-plugins.ts';
import { withChanges, type Changes } from '../../sources/store/changes.ts';
import { findSkill, findSource, notPinned } from './select.ts';
import { noManifest, type Workspace } from '../workspace.ts';

export interface UpdateRequest {
  /** Sources, or skills that stand for their source. Empty for all. */
  names: string[];
  ref?: string;
  dryRun: boolean;
  /** Whether the report gives the library's tokens even when nothing changed, which takes reading every skill. */
  withTotals: boolean;
  /** Called once the pins have moved. A dry run calls it even when a conflict will stop it, to show the other side. */
  report(diff: LibraryDiff): void;
}

/** Moves pins to what their sources offer now. */
export async function update(
  workspace: Workspace,
  { names, ref, dryRun, withTotals, report }: UpdateRequest,
): Promise<void> {
  if (!workspace.manifest) throw noManifest(workspace.root);
  const chosen = choose(workspace.sources, names);
  if (ref !== undefined && chosen.length > 1) {
    throw new SkillsiteError(
      '--ref is for one source.',
      `Name it, as in \`skillsite vendor update ${chosen.map(({ slug }) => slug)[0]} --ref ${ref}\`.`,
    );
  }

  const restored = new Set<string>();
  const plan = emptyPlan(workspace, (unit) => restored.has(unit));
  const planned = [];
  const plugins = [];
  const retired: Retirement[] = [];
  let manifest = workspace.manifest.toString();
  for (const pinned of chosen) {
    const track = pinned.kind === 'git' ? pinned.track : undefined;
    const source = { ...pinned, pin: await latestPin(workspace, pinned, ref ?? track) };
    if (track && !ref && source.pin === pinned.pin) await tellOfTags(workspace, source, track);
    const at = ['sources', workspace.sources.indexOf(pinned)];
    if (source.pin !== pinned.pin)
      manifest = editManifest(manifest, [...at, source.kind === 'git' ? 'ref' : 'digest'], source.pin);
    if (ref && ref !== track && trackOf(ref, source.pin))
      manifest = editManifest(manifest, [...at, 'track'], ref);
    const renames = source.pin === pinned.pin ? undefined : await followRenames(workspace, source);
    if (renames) {
      source.skills = renames.skills;
      retired.push(...renames.dropped);
      for (const name of renames.formerNames.keys())
        manifest = editManifest(manifest, [...at, 'skills', -1], name);
      manifest = removeFromManifest(
        manifest,
        [...at, 'skills'],
        (name) => !renames.skills.includes(String(name).trim()),
      );
    }
    // A download keeps no old versions, so `sync` can no longer bring back a missing skill, and sends the user here.
    if (source.kind === 'url' && source.pin !== pinned.pin)
      for (const unit of absentUnits(workspace, source.slug, source.skills)) restored.add(unit);
    const locked = await planSource(workspace, plan, source, renames?.formerNames);
    replaceSource(plan, locked.slug, locked);
    planned.push({ source, locked });
    plugins.push(...(await upstreamPluginChanges(workspace, pinned, locked)));
  }
  // What is written must be readable again.
  parseManifest(Buffer.from(manifest));

  const changes = changesOf(workspace, plan, manifest);
  const diff = summarised(
    changes.size > 0 || withTotals ? await diffOf(workspace.library, changes, retired) : emptyDiff(),
    plugins,
  );
  if (dryRun) {
    report(diff);
    checkPlan(workspace, plan);
    for (const warning of plan.warnings) workspace.tell(`warning: ${warning}`);
  } else {
    await applyPlan(workspace, plan, manifest);
    report(diff);
  }
  const result = withChanges(workspace.library, changes);
  for (const { source, locked } of planned) await adviseAfterFetch(workspace, source, locked, result);
}

async function tellOfTags(workspace: Workspace, source: PinnedSource, track: string): Promise<void> {
  const [newest] = (await movementOf(workspace, source)).newerTags ?? [];
  workspace.tell(
    newest
      ? `${source.slug} follows ${track}, and the newest tag is ${newest}. To follow that, give it as --ref.`
      : `${source.slug} follows ${track}, which has not moved. To follow another, give --ref.`,
  );
}

async function diffOf(library: FileSource, changes: Changes, retired: Retirement[]): Promise<LibraryDiff> {
  // Only the skills that changed need their Markdown parsed.
  const load = (source: FileSource) => loadLibrary(source, { allowEmpty: true, lazy: true });
  const before = await load(library);
  return diffLibraries(
    before,
    changes.size > 0 ? { ...(await load(withChanges(library, changes))), retired } : before,
  );
}

function choose(sources: PinnedSource[], names: string[]): PinnedSource[] {
  const named = names.map((name) => {
    const source = findSource(sources, name) ?? findSkill(sources, name)?.source;
    if (!source)
      throw notPinned(
        'source',
        name,
        sources.map(({ slug }) => slug),
      );
    return source;
  });
  return sources.filter((source) => names.length === 0 || named.includes(source));
}
