import { posix } from 'node:path';
import type { Files } from '../../model/memory-files.ts';
import { isWithin, pathFrom } from '../../model/paths.ts';
import { fingerprint, identical } from '../../pins/fingerprint.ts';
import type { LockedFile } from '../../pins/lock.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import type { Changes } from '../../sources/store/changes.ts';
import { stateAt, stateOf, type States } from '../../sources/store/on-disk.ts';
import { sourceName } from '../files/choices.ts';
import type { InstalledSource } from '../files/install-lock.ts';
import type { Written } from '../files/receipt.ts';
import { driftOf, editsIn, placesOf, survey, type Placed, type Survey } from '../on-disk.ts';
import { holdsSource, isClients, mayBeOriginal, ownedIn, straysOf } from '../ownership.ts';
import { isSkillPlace, type Project } from '../project.ts';
import { lockedFiles } from './locked-files.ts';
import { notAsLocked, type PlannedSource } from './plan-choice.ts';

/** What a run does to the agents' folders. All of its lists hold locations. */
export interface FolderPlan {
  changes: Changes;
  seen: States;
  written: Map<string, LockedFile[]>;
  removed: string[];
  /** What is in the way: local edits, what skillsite did not install, and what the `skills` client did. */
  obstacles: Record<'edits' | 'foreign' | 'clients', string[]>;
  /** The client's other copies of a skill, which would be left at another version. */
  strays: string[];
  /** What stays although its skill goes or changes, since skillsite did not write it. */
  left: string[];
  /** For the next receipt. */
  owned: Map<string, Written>;
  found: string[];
}

export interface Planning {
  planned: PlannedSource[];
  /** The lock that the run leaves. */
  lock: InstalledSource[];
  /** No source was named, so what any source has left behind goes. */
  sweeps: boolean;
}

export async function planFolders(
  fetcher: Fetcher,
  project: Project,
  planning: Planning,
): Promise<FolderPlan> {
  const { planned, lock } = planning;
  const [before, after] = [placesOf(project, project.lock), placesOf(project, lock)];
  const plan: FolderPlan = {
    changes: new Map(),
    seen: new Map(),
    written: new Map(),
    removed: [],
    obstacles: { edits: [], foreign: [], clients: [] },
    strays: [],
    left: [],
    owned: await ownedIn(project),
    found: project.receipt?.found.filter((location) => after.has(location)) ?? [],
  };
  const adoptions = planned.flatMap(({ adopted }) => [...(adopted?.values() ?? [])].flat());
  for (const each of adoptions) plan.owned.set(each.location, each);
  const skills = new Map(project.client.skills);
  for (const { location } of adoptions) skills.delete(posix.basename(location));
  // What is adopted is no longer the client's, though its lock still says so.
  project = { ...project, client: { ...project.client, skills } };
  const choices = [...project.lock, ...lock].map(({ choice }) => choice);
  for (const location of plan.owned.keys())
    if (holdsSource(project, choices, location)) plan.owned.delete(location);
  planRemovals(project, plan, planning, before, after);

  for (const { task, entry, fetched } of planned) {
    const stale: [Survey, Placed][] = [];
    for (const [location, placed] of after) {
      const { source, skill } = placed;
      if (source !== entry) continue;
      if (task.removal && identical(before.get(location)?.skill.files ?? [], skill.files)) continue;
      const isSource =
        !plan.owned.has(location) &&
        (holdsSource(project, choices, location) || (await mayBeOriginal(project, source.choice, location)));
      const found = surveyPlace(project, plan, location, placed, isSource);
      if (found) stale.push([found, placed]);
    }
    const unfetched = new Set(stale.map(([, { skill }]) => skill).filter(({ name }) => !fetched.has(name)));
    const { address, locked } = task;
    const restored = locked && (await lockedFiles(fetcher, project, { address, locked }, [...unfetched]));
    for (const [found, { source, skill }] of stale) {
      const files = fetched.get(skill.name) ?? restored?.get(skill.name);
      if (!files) throw notAsLocked(fetcher, source, skill.name);
      replace(plan, found, found.location, files);
      plan.written.set(found.location, skill.files);
    }
  }
  const installing = planned.flatMap(({ task, entry }) => (entry && !task.removal ? [entry] : []));
  plan.strays = straysOf(project, installing, after).filter((location) => !plan.removed.includes(location));
  return plan;
}

function planRemovals(
  project: Project,
  plan: FolderPlan,
  { planned, sweeps }: Planning,
  before: Map<string, Placed>,
  after: Map<string, Placed>,
): void {
  const sources = new Set(planned.map(({ task }) => sourceName(task.choice)));
  for (const location of new Set([...plan.owned.keys(), ...before.keys()])) {
    const written = plan.owned.get(location);
    if (after.has(location) || !isSkillPlace(project, location)) continue;
    if (written && !sweeps && !sources.has(written.source)) continue;
    const found = survey(project, location, written?.files ?? []);
    plan.owned.delete(location);
    if (!written || isClients(project, found, written)) {
      if (found.entries.size > 0) plan.left.push(location);
      continue;
    }
    plan.obstacles.edits.push(...editsIn(project, found, written.files));
    replace(plan, found, location, new Map());
    plan.removed.push(location);
    plan.left.push(...found.kept);
  }
  for (const [location, { links }] of before) {
    const goes = (link: string) =>
      !plan.left.includes(location) && !after.has(link) && !after.get(location)?.links.includes(link);
    for (const link of links.filter((each) => goes(each) && !plan.changes.has(each))) {
      plan.changes.set(link, null);
      plan.seen.set(link, stateAt(project.root, link));
      plan.removed.push(link);
    }
  }
}

/** Records who owns a folder that the lock asks for, and what is in the way. Gives what lies there if it must be written. */
function surveyPlace(
  project: Project,
  plan: FolderPlan,
  location: string,
  { source, skill }: Placed,
  isSource: boolean,
): Survey | undefined {
  const written = plan.owned.get(location);
  const known = [...skill.files, ...(written?.files ?? [])];
  const found = survey(project, location, known);
  const isCurrent =
    driftOf(project, found, skill.files).length === 0 && !hasOldLineEnds(found, skill.files, written);
  plan.found = plan.found.filter((each) => each !== location);
  if (isSource || (isCurrent && !written)) {
    plan.found.push(location);
    if (!isCurrent) plan.left.push(location);
    return undefined;
  }
  plan.owned.set(location, { location, source: sourceName(source.choice), files: skill.files });
  if (isCurrent) return undefined;
  if (isClients(project, found, written)) plan.obstacles.clients.push(location);
  else if (written) plan.obstacles.edits.push(...editsIn(project, found, known));
  else if (editsIn(project, found, []).length > 0) plan.obstacles.foreign.push(location);
  return found;
}

/** Line ends that a checkout converted are no difference, but those that the source has changed are. */
function hasOldLineEnds({ location, entries }: Survey, files: LockedFile[], written?: Written): boolean {
  return files.some(({ path, sha256 }) => {
    const actual = entries.get(`${location}/${path}`)?.sha256;
    return actual !== sha256 && written?.files.some((file) => file.path === path && file.sha256 === actual);
  });
}

/** Replaces `location` with `files`, whole where it can, and else piece by piece around what the user keeps there. */
function replace(plan: FolderPlan, found: Survey, location: string, files: Files): void {
  const within = [...found.entries].filter(([at]) => isWithin(location, at));
  const incoming = [...files].filter(([path]) => isWithin(location, `${found.location}/${path}`));
  if (found.kept.some((kept) => isWithin(location, kept))) {
    const locations = [...within.map(([at]) => at), ...incoming.map(([path]) => `${found.location}/${path}`)];
    for (const name of new Set(locations.map((at) => pathFrom(location, at).split('/')[0])))
      replace(plan, found, `${location}/${name}`, files);
    return;
  }
  const file = files.get(pathFrom(found.location, location));
  const actual = found.entries.get(location);
  if (file && actual && identical([actual], [fingerprint(location, file)])) return;
  const folder = new Map(
    incoming.map(([path, each]) => [pathFrom(location, `${found.location}/${path}`), each]),
  );
  plan.changes.set(location, file ?? (folder.size > 0 ? folder : null));
  plan.seen.set(location, stateOf(within));
}
