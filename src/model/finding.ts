import type { Severity } from './diagnostic.ts';
import type { SkillRef } from './facts.ts';
import type { Message } from './messages.ts';
import type { Position } from './position.ts';
import { compareText } from './text.ts';

/** A name that the author most likely meant. `location` is the skill or file that has it, if not the finding's own. */
export interface Suggestion {
  text: string;
  location?: string;
}

/** A fault, as plain data. Its words are made last, from its rule's messages, and no code reads them back. */
export interface Finding extends Message, Position {
  rule: string;
  severity: Severity;
  /** Relative to the library. */
  location: string;
  /** Just past the fault, where it has an extent. */
  end?: Position;
  /** The skill that it belongs to. Unset when it is about the library as a whole. */
  skill?: SkillRef;
  /** The location of every other skill or file that its values tell of. */
  concerns?: string[];
  suggestion?: Suggestion;
  /** Text that fixes the fault when put in its place. */
  replacement?: string;
  /** The fault is upstream's, so `--strict` lets it pass. */
  vendored?: boolean;
  /** Set when a change is judged: whether the change brought it. */
  isNew?: boolean;
}

/** The same for a fault while lines move, counts change and messages are reworded. */
export function identityOf({ rule, location, messageId, values = {} }: Finding): string {
  const lasting = Object.entries(values).filter(
    ([, value]) => value !== undefined && typeof value !== 'number',
  );
  return JSON.stringify([
    rule,
    location,
    messageId,
    lasting.sort(([left], [right]) => compareText(left, right)),
  ]);
}

/** The findings that tell nothing of a hidden location. One that only suggests it loses the suggestion. */
export function publishableFindings(findings: Finding[], isHidden: (location: string) => boolean): Finding[] {
  return findings.flatMap((finding) => {
    const { location, skill, concerns = [], suggestion } = finding;
    if (isHidden(location) || (skill && isHidden(skill.path)) || concerns.some(isHidden)) return [];
    return suggestion?.location && isHidden(suggestion.location)
      ? { ...finding, suggestion: undefined }
      : finding;
  });
}
