import { readConfig } from '../../library/read/read-config.ts';
import { readRetired } from '../../library/read/read-retired.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Retirement, Succession } from '../../model/retired.ts';
import type { Snapshot } from '../fetch/snapshot.ts';

/** The names that a source says it has retired. */
export async function retiredIn({ tree, libraryIndex }: Snapshot): Promise<Retirement[]> {
  if (tree) return (await readRetired(tree, await readConfig(tree))).retired;
  return (await libraryIndex?.())?.contents.retired ?? [];
}

/** The successor of a retired skill, or undefined for one that has none. A broken chain is refused. */
export function successorOf(name: string, succession: Succession, remove: string): string | undefined {
  if (succession.kind === 'replaced') return succession.successor;
  if (succession.kind === 'removed') return undefined;
  const chain = [name, ...succession.chain.map(({ replacedBy }) => replacedBy)].join(' → ');
  throw new SkillsiteError(
    `"${name}" is retired, but its chain of successors ${succession.kind === 'loops' ? 'loops' : 'leads to no skill'}: ${chain}.`,
    `Ask the source's owner to fix the entry, or drop the skill with \`${remove} ${name}\`.`,
  );
}

export function describeRetirement(name: string, succession: Succession): string {
  const reason = succession.chain.findLast((entry) => entry.reason)?.reason;
  const fate = succession.kind === 'replaced' ? `is replaced by "${succession.successor}"` : 'is retired';
  return `"${name}" ${fate}${reason ? `: ${reason.replace(/\s+/g, ' ')}` : '.'}`;
}
