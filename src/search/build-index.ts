import type { Skill } from '../model/skill.ts';
import { compareText, truncate } from '../model/text.ts';
import { allFields, type Fields } from './fields.ts';
import { encodePostings, RARITY_STEPS, type SearchIndex } from './search-index.ts';
import { tellingTerms, weighTerms, type Term } from './weigh-terms.ts';

const DESCRIPTION_LENGTH = 200;
/** The skills share this many postings, so a small library keeps every word and a large one stays light. */
const POSTINGS = 110_000;
const FEWEST_TERMS = 60;
/** A term this strong is kept however common it is, as those of a name or a description are. */
const STRONG = 0.35;

/** All that the index takes from a skill. */
export type IndexEntry = Pick<Skill, 'slug' | 'name' | 'description'> & { fields: Fields };

/** `fieldsOf` chooses the text to rank on. */
export function buildSearchIndex(
  skills: readonly Skill[],
  fieldsOf: (skill: Skill) => Fields = allFields,
): SearchIndex {
  return indexEntries(skills.map((skill) => ({ ...skill, fields: fieldsOf(skill) })));
}

export function indexEntries(skills: readonly IndexEntry[]): SearchIndex {
  const allowance = Math.max(FEWEST_TERMS, Math.floor(POSTINGS / skills.length));
  const postings = new Map<Term, [number, number][]>();
  weighTerms(skills.map(({ fields }) => fields)).forEach((terms, skill) => {
    const strong = terms.filter(({ strength }) => strength >= STRONG);
    for (const { term, strength } of new Set([...strong, ...tellingTerms(terms, allowance)])) {
      const list = postings.get(term);
      if (list) list.push([skill, strength]);
      else postings.set(term, [[skill, strength]]);
    }
  });

  const terms = [...postings.keys()].sort((left, right) => compareText(left.text, right.text));
  return {
    skills: skills.map(({ slug, name, description }) => ({
      slug,
      name,
      description: truncate(description, DESCRIPTION_LENGTH),
    })),
    terms: terms.map((term) => term.text).join(' '),
    rarities: terms.map((term) => Math.ceil(term.rarity * RARITY_STEPS)),
    postings: terms.map((term) => encodePostings(postings.get(term) ?? [])),
    spellings: terms
      .flatMap((term) => term.spellings.filter((word) => word !== term.text))
      .sort()
      .join(' '),
  };
}
