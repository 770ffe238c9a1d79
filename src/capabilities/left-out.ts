import type { Inspection, UninspectedFile } from '../model/capability.ts';
import type { Library } from '../model/library.ts';
import { isWithin, pathFrom, type LibraryPath } from '../model/paths.ts';

/** What lies in a folder but was never loaded, such as a link that leads out or a file past a limit. */
export function leftOutOf(
  { facts }: Library,
  folder: LibraryPath,
  isElsewhere: (location: LibraryPath) => boolean,
): Inspection {
  const uninspected = facts.flatMap((fact): UninspectedFile[] => {
    if (fact.kind !== 'skipped' && fact.kind !== 'read-failed' && fact.kind !== 'over-limit') return [];
    const { location } = fact;
    if (!isWithin(folder, location) || isElsewhere(location)) return [];
    const isLink = fact.kind === 'skipped' && /link|submodule/.test(fact.reason);
    const reason = fact.kind === 'over-limit' ? 'too-large' : isLink ? 'link' : 'unreadable';
    return [{ location, path: pathFrom(folder, location) || '.', reason }];
  });
  return { capabilities: [], uninspected };
}
