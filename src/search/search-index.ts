/** What a list of hits shows of a skill. */
export interface IndexedSkill {
  slug: string;
  name: string;
  /** Set where another skill has the same name: `plugin:name`, or the skill's path. */
  label?: string;
  deprecated?: true;
  /** One line, cut short where it is long. */
  description: string;
}

/** Plain JSON. Only the `createRanker` of the same release reads it. */
export interface SearchIndex {
  skills: IndexedSkill[];
  /** Sorted and joined by spaces, which parses and compresses better than an array. */
  terms: string;
  /** For each term, a whole number that is higher where fewer skills are about it. */
  rarities: number[];
  /** For each term, its skills in order: `LEVELS` times the gap from the one before, plus a level. */
  postings: number[][];
  /** Words as they are spelled, for prefixes and typos, where that is not a term itself. Sorted and joined. */
  spellings: string;
  /** A phrase's stems, then what it may stand for: a place in `LINK_KINDS` and some terms. Joined by commas. */
  links: string[];
  /** For each skill, the terms of what it is not for, joined by spaces. No need leads from them to it. */
  disclaimed: string[];
  /** The terms that say little in a sentence, joined by spaces. */
  everyday: string;
  /** The site also publishes a model, to search by meaning. */
  hasModel?: true;
}

/** Starts each term that stands for a need of the vocabulary. No word has it. */
export const NEED_MARK = '#';

/** `left` and `right` are the sides of a need's `pair`. A phrase of one means nothing without one of the other. */
export const LINK_KINDS = ['abbreviation', 'synonym', 'need', 'member', 'cue', 'left', 'right'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/** Rarities are stored in these parts of one. The browser takes no logarithm, on which engines differ. */
export const RARITY_STEPS = 20;

/** How much a term says of a skill is stored as one of this many levels. */
const LEVELS = 32;

/** `gap` is from the term's last skill to this one, and `strength` runs from 0 to 1. */
export const encodePosting = (gap: number, strength: number) => gap * LEVELS + Math.floor(strength * LEVELS);

export function decodePostings(postings: readonly number[]): Map<number, number> {
  const strengths = new Map<number, number>();
  let skill = 0;
  for (const posting of postings) {
    skill += Math.floor(posting / LEVELS);
    strengths.set(skill, ((posting % LEVELS) + 0.5) / LEVELS);
  }
  return strengths;
}
