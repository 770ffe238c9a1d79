import type { DocumentProblem } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import type { Words } from '../model/messages.ts';
import { wordsOf } from './rule.ts';
import { limitExceeded } from './rules/limit-exceeded.ts';
import { notUtf8 } from './rules/not-utf8.ts';

/** Why a document was not parsed, as its rule says it. */
export function problemWords(problem: DocumentProblem): Words {
  if (problem.kind === 'not-utf8') return wordsOf(notUtf8, { messageId: 'encoding' });
  const { limit } = problem;
  return wordsOf(limitExceeded, { messageId: limit, values: { most: limits[limit] } });
}
