import { diffLibraries } from '../../diff/diff-libraries.ts';
import { emptyDiff, summarised, type LibraryDiff } from '../../diff/library-diff.ts';
import type { FileSource } from '../../files/file-source.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { followRenames } from '../plan/follow-renames.ts';
import { warnOfUnread } from '../plan/left-out.ts';
import { movementOf } from '../../sources/pin/movement.ts';
import { trackOf } from '../../sources/pin/pin-source.ts';
import { latestPin, snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { planSource } from '../plan/plan-source.ts';
import { applyPlan, checkPlan } from '../plan/apply-plan.ts';
import { absentUnits, changesOf, emptyPlan, replaceSource, type Plan } from '../plan/plan.ts';
import { upstreamPluginChanges } from '../plan/upstream-plugins.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { findSource, findVendored, notPinned } from './select.ts';
import { noManifest, type Workspace } from '../workspace.ts';
import { eachSource, everySource } from '../../sources/fetch/fetcher.ts';
import { clashesIn, endedClashes } from '../clashes.ts';
import { manifestWith } from '../manifest-entry.ts';
import { describeNewcomers, newcomersOf } from '../plan/newcomers.ts';

export interface UpdateRequest {
  /** Sources, or skills that stand for their source. Empty for all. */
  names: string[];
  ref?: string;
  dryRun: boolean;
  /** Whether the report gives the library's tokens even when nothing changed, which takes reading every skill. */
  withTotals: boolean;
  /** Called once the pins have moved. A dry run calls it even when a conflict will stop it, to show the other side. */
  report(diff: LibraryDiff, unreached: string[]): void;
}

/** Moves pins to what their sources offer now. A source that cannot be fetched stays as it is, and its error is among those returned. */
export async function update(
  workspace: Workspace,
  { names, ref, dryRun, withTotals, report }: UpdateRequest,
): Promise<{ source: PinnedSource; error: SkillsiteError }[]> {
  if (!workspace.manifest) throw noManifest(workspace.root);
  const chosen = choose(workspace, names);
  if (ref !== undefined && chosen.length > 1) {
    throw new SkillsiteError(
      '--ref is for one source.',
      `Name it, as in \`skillsite vendor update ${chosen[0]?.slug} --ref ${ref}\`.`,
    );
  }
  const pins = await eachSource(chosen, async (source) => {
    const pin = await latestPin(workspace, source, ref ?? (source.kind === 'git' ? source.track : undefined));
    if (pin !== source.pin) await snapshotAt(workspace, { ...source, pin });
    return pin;
  });
  const failed = chosen.flatMap((source, at) =>
    pins[at] instanceof SkillsiteError ? [{ source, error: pins[at] }] : [],
  );
  const reached = chosen.flatMap((source, at) =>
    typeof pins[at] === 'string' ? [{ source, pin: pins[at] }] : [],
  );
  if (failed[0] && chosen.length === 1) throw failed[0].error;
  if (reached.length === 0 && failed.length > 0) return failed;

  const restored = new Set<string>();
  const plan = emptyPlan(workspace, (unit) => restored.has(unit));
  const planned = await everySource(reached, ({ source, pin }) =>
    planUpdate(workspace, { plan, restored }, source, { pin, ref }),
  );
  const manifest = planned.reduce(
    (text, { source }) => manifestWith(text, source),
    String(workspace.manifest),
  );
  const changes = changesOf(workspace, plan, manifest);
  const result = withChanges(workspace.library, changes);
  // Only the skills that changed need their Markdown parsed.
  const load = (source: FileSource) => loadLibrary(source, { allowEmpty: true, lazy: true });
  const before = changes.size > 0 || withTotals ? await load(workspace.library) : undefined;
  const after =
    changes.size > 0
      ? { ...(await load(result)), retired: planned.flatMap(({ retired }) => retired) }
      : before;
  const diff = summarised(
    before && after ? await diffLibraries(before, after) : emptyDiff(),
    planned.flatMap(({ plugins }) => plugins),
  );
  const unreached = failed.map(({ source }) => source.slug);
  if (dryRun) {
    report(diff, unreached);
    checkPlan(workspace, plan);
    for (const warning of plan.warnings) workspace.tell(`warning: ${warning}`);
  } else {
    await applyPlan(workspace, plan, manifest);
    report(diff, unreached);
  }
  const known = new Set(before && clashesIn(before).map(({ text }) => text));
  for (const { text } of after ? clashesIn(after) : []) if (!known.has(text)) workspace.tell(text);
  for (const text of before && after ? endedClashes(before, after) : []) workspace.tell(text);
  for (const { source, locked, news } of planned) {
    if (news)
      workspace.tell(
        `${source.slug} has ${news}, which an update does not take.\n  Name those that you want, or take all from now on: skillsite vendor add ${source.address} --follow`,
      );
    await adviseAfterFetch(workspace, source, locked, result);
  }
  return failed;
}

async function planUpdate(
  workspace: Workspace,
  { plan, restored }: { plan: Plan; restored: Set<string> },
  pinned: PinnedSource,
  { pin, ref }: { pin: string; ref?: string },
) {
  const track = pinned.kind === 'git' ? pinned.track : undefined;
  const moved = pin !== pinned.pin;
  if (track && !ref && !moved) await tellOfTags(workspace, pinned, track);
  const renames = moved ? await followRenames(workspace, { ...pinned, pin }) : undefined;
  if (moved && pinned.follow) await warnOfUnread(workspace, { ...pinned, pin });
  const { skills, wholePlugins, except } = renames ?? pinned;
  const source = {
    ...pinned,
    pin,
    skills,
    wholePlugins,
    except,
    ...(pinned.kind === 'git' && { track: trackOf(ref, pin) ?? track }),
  };

  // A download keeps no old versions, so `sync` can no longer bring back a missing skill, and sends the user here.
  const units = workspace.lock.find(({ slug }) => slug === source.slug)?.skills.map(({ name }) => name) ?? [];
  if (source.kind === 'url' && moved)
    for (const unit of absentUnits(workspace, source.slug, [...skills, ...units])) restored.add(unit);
  const locked = await planSource(workspace, plan, source, renames);
  replaceSource(plan, source.slug, locked);
  return {
    source,
    locked,
    retired: renames?.dropped ?? [],
    plugins: await upstreamPluginChanges(workspace, pinned, locked),
    news: moved && !source.follow && describeNewcomers(await newcomersOf(workspace, pinned, pin, source)),
  };
}

async function tellOfTags(workspace: Workspace, source: PinnedSource, track: string): Promise<void> {
  const [newest] = (await movementOf(workspace, source)).newerTags ?? [];
  workspace.tell(
    newest
      ? `${source.slug} follows ${track}, and the newest tag is ${newest}. To follow that, give it as --ref.`
      : `${source.slug} follows ${track}, which has not moved. To follow another, give --ref.`,
  );
}

function choose(workspace: Workspace, names: string[]): PinnedSource[] {
  const named = names.map((name) => {
    const source = findSource(workspace.sources, name) ?? findVendored(workspace, name)?.source;
    if (!source) throw notPinned(workspace, 'source', name);
    return source;
  });
  return workspace.sources.filter((source) => names.length === 0 || named.includes(source));
}
