import { SkillsiteError } from '../../model/errors.ts';
import { ancestorsOf } from '../../model/paths.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';

/** Returns a function that gives the time at which the source last changed each of some places, where it has a history. */
export async function changeDates(
  workspace: Workspace,
  source: PinnedSource,
): Promise<(places: Record<string, string>) => LockedSkill['changed']> {
  const history = await (await snapshotAt(workspace, source)).history?.().catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    workspace.tell(
      `warning: The history of ${source.name} was not read, so pages will give the day of vendoring. ${error.message}`,
    );
  });
  const latest = new Map<string, number>();
  for (const [file, seconds] of history ?? [])
    for (const place of seconds ? [file, ...ancestorsOf(file)] : [])
      latest.set(place, Math.max(latest.get(place) ?? 0, seconds ?? 0));

  return (places) => {
    const dates = Object.entries(places).flatMap(([folder, place]) => {
      // A commit may claim any time, even one that is no date.
      const time = new Date((latest.get(place) ?? NaN) * 1000).toJSON() as string | null;
      return time && /^\d{4}-/.test(time) ? [[folder, time.replace('.000', '')]] : [];
    });
    return dates.length > 0 ? Object.fromEntries(dates) : undefined;
  };
}
