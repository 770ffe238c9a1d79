import type { Concept, Subject } from './concept.ts';
import { APPLICATIONS } from './subjects/applications.ts';
import { BUSINESS } from './subjects/business.ts';
import { CONTENT } from './subjects/content.ts';
import { DATA } from './subjects/data.ts';
import { ENGINEERING } from './subjects/engineering.ts';
import { LANGUAGES } from './subjects/languages.ts';
import { OPERATIONS } from './subjects/operations.ts';

/** The vocabulary that search and topics share. Each broad concept is followed by its parts. */
export const CONCEPTS: readonly Concept[] = [
  LANGUAGES,
  APPLICATIONS,
  ENGINEERING,
  OPERATIONS,
  DATA,
  CONTENT,
  BUSINESS,
]
  .flat()
  .flatMap((subject) => conceptsOf(subject));

function conceptsOf({ name, family, is, has, cues, parts = [] }: Subject, parent?: Concept): Concept[] {
  const concept = { name, family, parent, is: phrasesOf(is), has: phrasesOf(has), cues: phrasesOf(cues) };
  return [concept, ...parts.flatMap((part) => conceptsOf(part, concept))];
}

export function phrasesOf(list = ''): string[] {
  return list
    .split(',')
    .map((phrase) => phrase.trim())
    .filter(Boolean);
}
