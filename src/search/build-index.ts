import { remembered } from '../model/lazy.ts';
import { uniqueNamer } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { compareText, truncate } from '../model/text.ts';
import { phrasesOf } from './concepts/concept-list.ts';
import { EVERYDAY_WORDS } from './concepts/everyday-words.ts';
import { SEARCH_CONCEPTS } from './concepts/search-concepts.ts';
import { catalogFields, type Field } from './fields.ts';
import { conceptTerm, linkPhrases } from './link-phrases.ts';
import {
  CONCEPT_MARK,
  encodePosting,
  RARITY_STEPS,
  type IndexedSkill,
  type SearchIndex,
} from './search-index.ts';
import { byStrength, countWords, rarityOf, skillTerms, type SkillTerms } from './skill-terms.ts';
import { termOf } from './words.ts';

const DESCRIPTION_LENGTH = 200;
/** The skills share this many postings, so a small library keeps every word and a large one stays light. */
const POSTINGS = 110_000;
const FEWEST_TERMS = 60;
/** A term this strong is kept however common it is, as those of a name or a description are. */
const STRONG = 0.35;

/** What a list of hits shows of each skill. */
export function indexedSkills(
  skills: readonly Pick<Skill, 'slug' | 'name' | 'description' | 'plugins' | 'path' | 'deprecation'>[],
): IndexedSkill[] {
  const uniqueName = uniqueNamer(skills);
  return skills.map((skill) => {
    const label = uniqueName(skill);
    return {
      slug: skill.slug,
      name: skill.name,
      ...(label !== skill.name && { label }),
      ...(skill.deprecation && { deprecated: true as const }),
      description: truncate(skill.description, DESCRIPTION_LENGTH),
    };
  });
}

export const buildSearchIndex = (skills: readonly Skill[]) =>
  mergeIndex(indexedSkills(skills), skills.map(skillTerms));

/** An index of only what an agent shows a model. Routing tests gate pull requests, so it has no concepts. */
export function catalogIndex(skills: readonly Skill[]): SearchIndex {
  const fields = skills.map(catalogFields);
  const meanLength = remembered((field: Field) => {
    const present = fields.flatMap((each) => each[field] || []);
    return present.join('').length / present.length || 1;
  });
  const parts = fields.map((each) => ({
    strengths: byStrength(countWords(each, meanLength)),
    disclaimed: '',
  }));

  return { ...mergeIndex(indexedSkills(skills), parts), everyday: '' };
}

interface Term {
  text: string;
  spellings: Set<string>;
  mass: number;
  rarity: number;
  postings: number[];
  lastSkill: number;
}

/** Joins the skills' parts, which are in the same order as `skills`. It reads no text. */
export function mergeIndex(skills: IndexedSkill[], parts: readonly SkillTerms[]): SearchIndex {
  const all = new Map<string, Term>();
  const bySpellings = new Map<string, Term>();
  function addTerm(spelled: string): Term {
    const [text = '', ...spellings] = spelled.split('/');
    const term = all.get(text) ?? {
      text,
      spellings: new Set(),
      mass: 0,
      rarity: 0,
      postings: [],
      lastSkill: 0,
    };
    for (const spelling of spellings) term.spellings.add(spelling);
    all.set(text, term);
    bySpellings.set(spelled, term);
    return term;
  }

  const uses = parts.map((part) => {
    const [terms, strengths]: [Term[], number[]] = [[], []];
    for (const [strength, group] of part.strengths) {
      for (const spelled of group.split(' ')) {
        const term = bySpellings.get(spelled) ?? addTerm(spelled);
        term.mass += strength;
        terms.push(term);
        strengths.push(strength);
      }
    }
    return { terms, strengths };
  });
  for (const term of all.values()) term.rarity = rarityOf(term.mass, parts.length);

  const allowance = Math.max(FEWEST_TERMS, Math.floor(POSTINGS / parts.length));
  uses.forEach(({ terms, strengths }, skill) => {
    const worths = new Float64Array(terms.length);
    terms.forEach((term, at) => (worths[at] = (strengths[at] ?? 0) * term.rarity));
    const least = terms.length > allowance ? (worths.toSorted()[terms.length - allowance - 1] ?? 0) : -1;
    terms.forEach((term, at) => {
      const strength = strengths[at] ?? 0;
      if ((worths[at] ?? 0) <= least && strength < STRONG && !term.text.startsWith(CONCEPT_MARK)) return;
      term.postings.push(encodePosting(skill - term.lastSkill, strength));
      term.lastSkill = skill;
    });
  });

  const terms = [...all.values()]
    .filter(({ postings }) => postings.length > 0)
    .sort((left, right) => compareText(left.text, right.text));
  const known = new Set(terms.map((term) => term.text));
  return {
    skills,
    terms: [...known].join(' '),
    rarities: terms.map((term) => Math.ceil(term.rarity * RARITY_STEPS)),
    postings: terms.map((term) => term.postings),
    spellings: terms
      .flatMap((term) => [...term.spellings])
      .sort()
      .join(' '),
    links: linkPhrases(known),
    disclaimed: parts.map(({ disclaimed }) => disclaimed),
    families: familiesOf(known),
    everyday: phrasesOf(EVERYDAY_WORDS).map(termOf).join(' '),
  };
}

function familiesOf(known: Set<string>): string[][] {
  const concepts = SEARCH_CONCEPTS.filter((concept) => known.has(conceptTerm(concept)));
  const families = new Set(concepts.flatMap(({ family }) => family ?? []));
  return [...families].sort().map((family) =>
    concepts
      .filter((concept) => concept.family === family)
      .map(conceptTerm)
      .sort(),
  );
}
