import type { LibraryDiff } from '../../diff/library-diff.ts';
import { SkillsiteError } from '../../model/errors.ts';
import {
  withFetcher,
  withScratchFetcher,
  type Fetcher,
  type FetchOptions,
} from '../../sources/fetch/fetcher.ts';
import { withStore, type Store, type StoreOptions } from '../../sources/store/store.ts';
import { isInterrupted } from '../../sources/store/transaction.ts';
import type { Scope } from '../agents.ts';
import { INSTALL_FILE } from '../files/choices.ts';
import { checkChanges, folderChanges, namesIn, recordChanges } from '../plan/plan-changes.ts';
import type { PlannedSource } from '../plan/plan-choice.ts';
import { commandFor, layoutOf, readOwnFile, readProject, remediesOf, type Project } from '../project.ts';

export interface ChangeOptions extends FetchOptions, StoreOptions {
  dryRun: boolean;
  /** Called before anything is written, when a pin may move and in a dry run. */
  report(diff: LibraryDiff, planned: PlannedSource[]): void;
}

export type Planner = (fetcher: Fetcher, project: Project) => Promise<PlannedSource[]>;

export interface Outcome {
  planned: PlannedSource[];
  written: ReturnType<typeof namesIn>;
  removed: ReturnType<typeof namesIn>;
  /** Whether the install file or the lock changes. */
  recorded: boolean;
}

/** Works out a whole plan, and then makes all of its changes or none. */
export async function change(scope: Scope, options: ChangeOptions, planner: Planner): Promise<Outcome> {
  async function work(fetcher: Fetcher, store?: Store): Promise<Outcome> {
    const project = await readProject(scope);
    const planned = await planner(fetcher, project);
    for (const line of planned.flatMap(({ news }) => news)) options.tell(line);
    const moves = planned.some(
      ({ task: { update, locked }, entry }) => update || (locked && entry && entry.pin !== locked.pin),
    );
    if (moves || options.dryRun) {
      const { diffPlan } = await import('../plan/diff-plan.ts');
      options.report(await diffPlan(fetcher, project, planned), planned);
    }
    const folders = await folderChanges(fetcher, project, planned);
    const records = recordChanges(project, planned);
    for (const warning of checkChanges(project, folders, options.force)) options.tell(`warning: ${warning}`);
    if (String(readOwnFile(scope, INSTALL_FILE)) !== String(project.installFile))
      throw new SkillsiteError(
        `${INSTALL_FILE} was edited while this command ran, so nothing was changed.`,
        'Run it again.',
      );
    if (folders.size + records.size > 0) store?.commit(new Map([...folders, ...records]));
    return {
      planned,
      written: namesIn(folders, true),
      removed: namesIn(folders, false),
      recorded: records.size > 0,
    };
  }

  const settings = { ...options, root: scope.root, remedies: remediesOf(scope) };
  if (!options.dryRun)
    return withStore(scope.root, layoutOf(scope), options, (store) =>
      withFetcher({ ...settings, scratch: store.scratch }, (fetcher) => work(fetcher, store)),
    );
  if (isInterrupted(scope.root, layoutOf(scope)))
    throw new SkillsiteError(
      'An earlier install command was interrupted.',
      `Finish it with \`${commandFor(scope)}\`.`,
    );
  return withScratchFetcher(settings, work);
}
