import { phrasesOf } from '../concept-list.ts';
import type { Concept } from '../concept.ts';
import { CODING } from './coding.ts';
import { MAKING } from './making.ts';
import { PROMPTING } from './prompting.ts';
import { RUNNING } from './running.ts';
import { SECURING } from './securing.ts';
import { SELLING } from './selling.ts';

/** The part of the vocabulary that only search uses. Changing it moves no skill to another topic. */
export const NEEDS: readonly Concept[] = [CODING, RUNNING, SECURING, PROMPTING, MAKING, SELLING]
  .flat()
  .map(({ is, has, cues, pair }) => ({
    name: is.split(',', 1)[0] ?? '',
    parent: undefined,
    is: phrasesOf(is),
    has: phrasesOf(has),
    cues: phrasesOf(cues),
    ...(pair && { pair: [phrasesOf(pair[0]), phrasesOf(pair[1])] }),
  }));
