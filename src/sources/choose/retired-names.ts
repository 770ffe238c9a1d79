import { SkillsiteError } from '../../model/errors.ts';
import { followRetired, type Retirement } from '../../model/retired.ts';

/**
 * What became of a name that the source has retired, with a sentence that says so. Undefined for any other name. A
 * broken chain is refused, with `remove` as the command that drops the skill.
 */
export function fateOf(
  name: string,
  { retired, isSkill }: { retired: Retirement[]; isSkill(name: string): boolean },
  remove: string,
): { successor?: string; news: string } | undefined {
  const succession = followRetired(retired, name, isSkill);
  if (!succession) return undefined;
  if (succession.kind !== 'replaced' && succession.kind !== 'removed') {
    const chain = [name, ...succession.chain.map(({ replacedBy }) => replacedBy)].join(' → ');
    throw new SkillsiteError(
      `"${name}" is retired, but its chain of successors ${succession.kind === 'loops' ? 'loops' : 'leads to no skill'}: ${chain}.`,
      `Ask the source's owner to fix the entry, or drop the skill with \`${remove} ${name}\`.`,
    );
  }
  const successor = succession.kind === 'replaced' ? succession.successor : undefined;
  const reason = succession.chain.findLast((entry) => entry.reason)?.reason;
  const fate = successor === undefined ? 'is retired' : `is replaced by "${successor}"`;
  return { successor, news: `"${name}" ${fate}${reason ? `: ${reason.replace(/\s+/g, ' ')}` : '.'}` };
}
