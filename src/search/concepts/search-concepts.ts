import { CONCEPTS } from './concept-list.ts';
import { conceptFinder } from './find-concepts.ts';
import { NEEDS } from './needs/need-list.ts';

/** All that search knows: the subjects that it shares with topics, and its own needs. */
export const SEARCH_CONCEPTS = [...CONCEPTS, ...NEEDS];

export const searchConceptsIn = conceptFinder(SEARCH_CONCEPTS);
