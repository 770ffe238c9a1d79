import { isFinderLitter, lockedLocations } from '../../pins/drift.ts';
import { withLf } from '../../pins/fingerprint.ts';
import { LOCK_FILE, MANIFEST_FILE, patchFile, skillFolder, unitOf } from '../../pins/layout.ts';
import { formatLock, type LockedFile, type LockedSource } from '../../pins/lock.ts';
import type { Changes } from '../../sources/store/changes.ts';
import { readIfPresent } from '../../sources/store/on-disk.ts';
import type { Workspace } from '../workspace.ts';

/** What a command means to do, worked out in full before anything is touched. */
export interface Plan {
  /** Under `upstream/`. */
  changes: Changes;
  lock: LockedSource[];
  /** Files, by location, that may be overwritten although the lock does not list them. */
  expendable: LockedFile[];
  /** Whether a skill's folder, patch or licence that differs from the lock is written again. Elsewhere a deletion is an edit. */
  repairs(unit: string): boolean;
  conflicts: string[];
  warnings: string[];
}

/** A source with no file at all on disk is not vendored yet, so every command repairs it. */
export function emptyPlan({ lock, library }: Workspace, repairs: Plan['repairs'] = () => false): Plan {
  const sourceOf = (location: string) => location.split('/', 2).join('/');
  const present = new Set(
    [...library.files.keys()].filter((location) => !isFinderLitter(location)).map(sourceOf),
  );
  return {
    changes: new Map(),
    lock,
    expendable: [],
    repairs: (unit) => repairs(unit) || !present.has(sourceOf(unit)),
    conflicts: [],
    warnings: [],
  };
}

/** The folders and patches of those named skills of which no file is left. */
export function absentUnits({ library }: Workspace, slug: string, names: string[]): Set<string> {
  const present = new Set([...library.files.keys()].map(unitOf));
  const absent = names.filter((name) => !present.has(skillFolder(slug, name)));
  return new Set(absent.flatMap((name) => [skillFolder(slug, name), patchFile(slug, name)]));
}

export function replaceSource(plan: Plan, slug: string, locked?: LockedSource): void {
  plan.lock = [...plan.lock.filter((source) => source.slug !== slug), ...(locked ? [locked] : [])];
}

/** Completes the plan with what the new lock no longer lists, and gives all that it changes in the library. */
export function changesOf(workspace: Workspace, plan: Plan, manifest?: string): Changes {
  const wanted = new Set([...lockedLocations(plan.lock).keys()].map(unitOf));
  for (const location of lockedLocations(workspace.lock).keys())
    if (!wanted.has(unitOf(location))) plan.changes.set(unitOf(location), null);

  const changes: Changes = new Map(plan.changes);
  const lock = Buffer.from(formatLock(plan.lock));
  if (!lock.equals(withLf(readIfPresent(workspace.root, LOCK_FILE) ?? Buffer.of())))
    changes.set(LOCK_FILE, { bytes: lock, executable: false });
  if (manifest !== undefined && manifest !== workspace.manifest?.toString())
    changes.set(MANIFEST_FILE, { bytes: Buffer.from(manifest), executable: false });
  return changes;
}
