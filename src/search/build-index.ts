import { uniqueNamer } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { compareText, truncate } from '../model/text.ts';
import { phrasesOf } from './concepts/concept-list.ts';
import type { Concept } from './concepts/concept.ts';
import { EVERYDAY_WORDS } from './concepts/everyday-words.ts';
import { allFields, disclaimerOf, type Fields } from './fields.ts';
import { conceptTerm, linkPhrases } from './link-phrases.ts';
import { encodePostings, RARITY_STEPS, type IndexedSkill, type SearchIndex } from './search-index.ts';
import { weighConcepts } from './weigh-concepts.ts';
import { tellingTerms, weighTerms, type Term } from './weigh-terms.ts';
import { termOf, termsOf } from './words.ts';

const DESCRIPTION_LENGTH = 200;
/** The skills share this many postings, so a small library keeps every word and a large one stays light. */
const POSTINGS = 110_000;
const FEWEST_TERMS = 60;
/** A term this strong is kept however common it is, as those of a name or a description are. */
const STRONG = 0.35;

/** All that the index takes from a skill. */
export type IndexEntry = IndexedSkill & { fields: Fields; disclaimer?: string };

export function entriesOf(skills: readonly Skill[]): IndexEntry[] {
  const uniqueName = uniqueNamer(skills);
  return skills.map((skill) => {
    const { slug, name, description } = skill;
    const label = uniqueName(skill);
    return {
      slug,
      name,
      description,
      ...(label !== name && { label }),
      ...(skill.deprecation && { deprecated: true as const }),
      fields: allFields(skill),
      disclaimer: disclaimerOf(skill),
    };
  });
}

export function buildSearchIndex(skills: readonly Skill[]): SearchIndex {
  return indexEntries(entriesOf(skills));
}

/** With `wordsOnly`, the index knows abbreviations and synonyms, but nothing else of the vocabulary. */
export function indexEntries(skills: readonly IndexEntry[], { wordsOnly = false } = {}): SearchIndex {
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

  const concepts = weighConcepts(wordsOnly ? [] : skills.map(({ fields }) => fields));
  for (const [concept, { rarity, strengths }] of concepts) {
    const term = { text: conceptTerm(concept), spellings: [], frequency: strengths.size, rarity };
    postings.set(term, [...strengths]);
  }

  const terms = [...postings.keys()].sort((left, right) => compareText(left.text, right.text));
  const known = new Set(terms.map((term) => term.text));
  return {
    skills: skills.map(({ slug, name, label, deprecated, description }) => ({
      slug,
      name,
      ...(label && { label }),
      ...(deprecated && { deprecated }),
      description: truncate(description, DESCRIPTION_LENGTH),
    })),
    terms: terms.map((term) => term.text).join(' '),
    rarities: terms.map((term) => Math.ceil(term.rarity * RARITY_STEPS)),
    postings: terms.map((term) => encodePostings(postings.get(term) ?? [])),
    spellings: terms
      .flatMap((term) => term.spellings.filter((word) => word !== term.text))
      .sort()
      .join(' '),
    links: linkPhrases(known),
    disclaimed: skills.map(disclaimedTerms),
    families: familiesOf([...concepts.keys()]),
    everyday: wordsOnly ? '' : phrasesOf(EVERYDAY_WORDS).map(termOf).join(' '),
  };
}

function disclaimedTerms({ fields, disclaimer }: IndexEntry): string {
  if (!disclaimer) return '';
  const claimed = new Set(termsOf(`${fields.name} ${fields.description}`));
  return [...new Set(termsOf(disclaimer))].filter((term) => !claimed.has(term)).join(' ');
}

function familiesOf(concepts: Concept[]): string[][] {
  const families = new Set(concepts.flatMap(({ family }) => family ?? []));
  return [...families].sort().map((family) =>
    concepts
      .filter((concept) => concept.family === family)
      .map(conceptTerm)
      .sort(),
  );
}
