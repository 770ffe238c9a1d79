import { posix } from 'node:path';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { formatCount } from '../../model/text.ts';

/** Findings that one change would most likely cure. A report shows the first in full. */
export interface Cause<Found extends Diagnostic = Diagnostic> {
  first: Found;
  /** A few of the others. */
  examples: Found[];
  count: number;
}

const MOST_EXAMPLES = 3;

/** Each way to share a cause, and the fewest findings that it takes to be sure of it. */
const LIKENESSES: [fewest: number, keyOf: (found: Diagnostic) => unknown[]][] = [
  // One remedy, all over a folder of a skill, as in pages that were copied from a website.
  [10, ({ hint, skill, file }) => (skill ? [hint, skill, posix.dirname(file)] : [hint, file])],
  // The very same fault: in one skill, or about one file from anywhere.
  [3, ({ hint, message, concerns, skill, file }) => [hint, message, concerns ?? skill ?? file]],
  // A habit of the whole library, such as a prefix on every name.
  [50, () => []],
];

/** In the order of their first findings. */
export function causesOf<Found extends Diagnostic>(findings: Found[]): Cause<Found>[] {
  const groupOf = new Map<Found, Found[]>();
  for (const [fewest, keyOf] of LIKENESSES) {
    const groups = new Map<string, Found[]>();
    for (const found of findings.filter((each) => !groupOf.has(each))) {
      const key = JSON.stringify([found.rule, found.severity, found.isNew, keyOf(found)]);
      if (!groups.get(key)?.push(found)) groups.set(key, [found]);
    }
    for (const group of groups.values())
      if (group.length >= fewest) for (const found of group) groupOf.set(found, group);
  }
  return findings.flatMap((first) => {
    const group = groupOf.get(first) ?? [first];
    return group[0] === first
      ? { first, examples: group.slice(1, 1 + MOST_EXAMPLES), count: group.length }
      : [];
  });
}

/** Introduces the examples. */
export function moreLike({ count, examples }: { count: number; examples: unknown[] }): string {
  return `There are ${formatCount(count)} like this. The others ${count - 1 > examples.length ? 'include' : 'are'}:`;
}
