import type { Fact, SkillRef } from '../model/facts.ts';
import type { Words } from '../model/messages.ts';
import type { Position } from '../model/position.ts';
import { wordsOf, type Rule } from './rule.ts';

/** A fact in words, whatever the config says of its rule. */
export interface Notice extends Words, Partial<Position> {
  rule: string;
  file: string;
  skill?: SkillRef;
}

export function notices(facts: Fact[], rules: Rule[]): Notice[] {
  return facts.flatMap((fact) =>
    rules.flatMap((rule) => {
      const fault = rule.checkFact?.(fact);
      const { location: file, position, skill } = fact;
      return fault
        ? { rule: rule.id, file, ...wordsOf(rule, fault), ...position, ...(skill && { skill }) }
        : [];
    }),
  );
}
