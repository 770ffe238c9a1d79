import { posix } from 'node:path';
import type { LibraryDiff } from '../../diff/library-diff.ts';
import { SkillsiteError } from '../../model/errors.ts';
import {
  withFetcher,
  withScratchFetcher,
  type Fetcher,
  type FetchOptions,
} from '../../sources/fetch/fetcher.ts';
import { removeEmptyFolders, stateAt } from '../../sources/store/on-disk.ts';
import { withStore, type Store, type StoreOptions } from '../../sources/store/store.ts';
import { isInterrupted } from '../../sources/store/transaction.ts';
import type { Scope } from '../agents.ts';
import { refusalOf, warningsOf } from '../plan/obstacles.ts';
import type { PlannedSource } from '../plan/plan-choice.ts';
import { planFolders } from '../plan/plan-folders.ts';
import { lockAfter, receiptChanges, recordChanges } from '../plan/plan-records.ts';
import { commandFor, layoutOf, readProject, recordsOf, remediesOf, type Project } from '../project.ts';

export interface ChangeOptions extends FetchOptions, StoreOptions {
  dryRun: boolean;
  /** Also removes the skills that a pulled lock has dropped with their whole source. */
  sweeps: boolean;
  /** Called before anything is written, when a pin may move and in a dry run. */
  report(diff: LibraryDiff, planned: PlannedSource[]): void;
  /** Called in a dry run, before its report, with the error that would stop the real one. */
  refuse(error: SkillsiteError): void;
}

export type Planner = (fetcher: Fetcher, project: Project) => Promise<PlannedSource[]>;

export interface Outcome {
  written: ReturnType<typeof namesIn>;
  removed: ReturnType<typeof namesIn>;
  adopted: string[];
  /** Whether the install file or a lock changes. */
  recorded: boolean;
}

/** Works out a whole plan, and then makes all of its changes or none. A dry run that would be refused has no outcome. */
export async function change(
  scope: Scope,
  options: ChangeOptions,
  planner: Planner,
): Promise<Outcome | undefined> {
  let emptied: string[] = [];
  async function work(fetcher: Fetcher, store?: Store): Promise<Outcome | undefined> {
    const seen = recordsOf(scope).map((location) => [location, stateAt(scope.root, location)] as const);
    const project = await readProject(scope);
    const planned = await planner(fetcher, project);
    const planning = { planned, lock: lockAfter(project, planned), sweeps: options.sweeps };
    const plan = await planFolders(fetcher, project, planning);
    const records = recordChanges(project, planning, plan);
    const refusal = refusalOf(project, plan, options.force);
    if (refusal && store) throw refusal;
    if (refusal) options.refuse(refusal);

    for (const line of new Set(planned.flatMap(({ news }) => news))) options.tell(line);
    const moves = planned.some(
      ({ task: { update, locked }, entry, adopted }) =>
        update || adopted || (locked && entry && entry.pin !== locked.pin),
    );
    if (moves || !store) {
      const { diffPlan } = await import('../plan/diff-plan.ts');
      options.report(await diffPlan(fetcher, project, planned), planned);
    }
    if (refusal) return undefined;
    for (const warning of await warningsOf(project, plan)) options.tell(warning);

    const receipt = receiptChanges(project, plan);
    const changes = new Map([...plan.changes, ...records, ...receipt.changes]);
    if (store && changes.size > 0) {
      store.commit(changes, new Map([...seen, ...plan.seen]));
      emptied = receipt.emptied;
    }
    return {
      written: namesIn([...plan.written.keys()]),
      removed: namesIn(plan.removed),
      adopted: [...new Set(planned.flatMap(({ adopted }) => [...(adopted?.keys() ?? [])]))],
      recorded: records.size > 0,
    };
  }

  const [layout, settings] = [layoutOf(scope), { ...options, root: scope.root, remedies: remediesOf(scope) }];
  if (options.dryRun) {
    if (!isInterrupted(scope.root, layout)) return withScratchFetcher(settings, work);
    throw new SkillsiteError(
      'An earlier install command was interrupted.',
      `Finish it with \`${commandFor(scope)}\`.`,
    );
  }
  const outcome = await withStore(scope.root, layout, options, (store) =>
    withFetcher({ ...settings, scratch: store.scratch }, (fetcher) => work(fetcher, store)),
  );
  removeEmptyFolders(scope.root, emptied);
  return outcome;
}

/** The names of the skills at these locations, and the folders that they lie in. */
function namesIn(locations: string[]): { skills: string[]; folders: string[] } {
  const unique = (part: (location: string) => string) => [...new Set(locations.map((at) => part(at)))].sort();
  return { skills: unique(posix.basename), folders: unique(posix.dirname) };
}
