import { oncePer } from './lazy.ts';
import type { LibraryPath } from './paths.ts';

/** Linchpin's list of the skills that a library no longer has. */
export const RETIRED_FILE = 'retired.json';

/** A name that a skill once had. */
export interface Retirement {
  name: string;
  replacedBy?: string;
  reason?: string;
  /** The file that lists it. */
  location?: LibraryPath;
}

/** `chain` has the entries that were followed, starting with the name's own. */
export type Succession = { chain: Retirement[] } & (
  | { kind: 'replaced'; successor: string }
  /** The last entry names no successor. */
  | { kind: 'removed' }
  | { kind: 'loops' }
  /** `missing` is neither a skill nor a retired name. */
  | { kind: 'leads-nowhere'; missing: string }
);

/** What became of a retired name. Undefined for any other name, and for one that a skill has taken again. */
export function followRetired(
  retired: readonly Retirement[],
  name: string,
  isSkill: (name: string) => boolean,
): Succession | undefined {
  const entries = indexOf(retired);
  let entry = isSkill(name) ? undefined : entries.get(name);
  const followed = new Set<Retirement>();
  while (entry) {
    if (followed.has(entry)) return { kind: 'loops', chain: [...followed] };
    followed.add(entry);
    const next = entry.replacedBy;
    if (next === undefined) return { kind: 'removed', chain: [...followed] };
    if (isSkill(next)) return { kind: 'replaced', successor: next, chain: [...followed] };
    entry = entries.get(next);
    if (!entry) return { kind: 'leads-nowhere', missing: next, chain: [...followed] };
  }
  return undefined;
}

const indexOf = oncePer(
  (retired: readonly Retirement[]) => new Map(retired.map((entry) => [entry.name, entry])),
);
