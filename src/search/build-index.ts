import { remembered } from '../model/lazy.ts';
import { uniqueNamer } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { truncate } from '../model/text.ts';
import { catalogFields, type Field } from './fields.ts';
import { phrasesOf } from './phrases.ts';
import {
  NEED_MARK,
  encodePosting,
  RARITY_STEPS,
  type IndexedSkill,
  type SearchIndex,
} from './search-index.ts';
import { byStrength, countWords, rarityOf, type SkillTerms } from './skill-terms.ts';
import { EVERYDAY_WORDS } from './vocabulary/everyday-words.ts';
import { linkPhrases } from './vocabulary/links.ts';
import { termOf } from './words.ts';

const DESCRIPTION_LENGTH = 200;
/** The skills share this many postings, so a small library keeps every word and a large one stays light. */
const POSTINGS = 200_000;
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

/** An index of only what an agent shows a model. Routing tests gate pull requests, so it has no needs. */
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
  const listed = skills.map(({ slug, name }, at) => ({
    slug,
    name,
    description: fields[at]?.description ?? '',
  }));
  return { ...mergeIndex(listed, parts), everyday: '' };
}

/** The index as the site publishes it. */
export const indexFile = ({
  skills,
  parts,
  hasModel,
}: {
  skills: IndexedSkill[];
  parts: SkillTerms[];
  hasModel: boolean;
}) => JSON.stringify({ ...mergeIndex(skills, parts), ...(hasModel && { hasModel }) });

interface Term {
  text: string;
  /** Its place in the lists of numbers. */
  id: number;
  spellings: string[];
  postings: number[];
  lastSkill: number;
}

/** Joins the skills' parts, which are in the same order as `skills`. It reads no text. */
export function mergeIndex(skills: IndexedSkill[], parts: readonly SkillTerms[]): SearchIndex {
  const all = new Map<string, Term>();
  const bySpellings = new Map<string, Term>();
  const masses: number[] = [];
  function addTerm(spelled: string): Term {
    const spellings = spelled.split('/');
    const text = spellings.shift() ?? '';
    let term = all.get(text);
    if (!term)
      all.set(text, (term = { text, id: masses.push(0) - 1, spellings, postings: [], lastSkill: 0 }));
    for (const spelling of spellings) if (!term.spellings.includes(spelling)) term.spellings.push(spelling);
    bySpellings.set(spelled, term);
    return term;
  }

  const uses = parts.map(({ strengths }) =>
    strengths.map(([strength, group]) => {
      const terms = group.split(' ').map((spelled) => bySpellings.get(spelled) ?? addTerm(spelled));
      for (const { id } of terms) masses[id] = (masses[id] ?? 0) + strength;
      return { strength, terms };
    }),
  );
  const rarities = masses.map((mass) => rarityOf(mass, parts.length));

  const allowance = Math.max(FEWEST_TERMS, Math.floor(POSTINGS / parts.length));
  uses.forEach((groups, skill) => {
    const least = cutOff(groups, rarities, allowance);
    for (const { strength, terms } of groups) {
      for (const term of terms) {
        const isKept = strength >= STRONG || strength * (rarities[term.id] ?? 0) > least;
        if (!isKept && !term.text.startsWith(NEED_MARK)) continue;
        term.postings.push(encodePosting(skill - term.lastSkill, strength));
        term.lastSkill = skill;
      }
    }
  });

  const terms = [...all.keys()]
    .sort()
    .flatMap((text) => all.get(text) ?? [])
    .filter(({ postings }) => postings.length > 0);
  const known = new Set(terms.map((term) => term.text));
  return {
    skills,
    terms: [...known].join(' '),
    rarities: terms.map((term) => Math.ceil((rarities[term.id] ?? 0) * RARITY_STEPS)),
    postings: terms.map((term) => term.postings),
    spellings: terms
      .flatMap((term) => term.spellings)
      .sort()
      .join(' '),
    links: linkPhrases(known),
    disclaimed: parts.map(({ disclaimed }) => disclaimed),
    everyday: phrasesOf(EVERYDAY_WORDS).map(termOf).join(' '),
  };
}

/** The worth that a skill's `count` most telling terms are above. */
function cutOff(groups: { strength: number; terms: Term[] }[], rarities: number[], count: number): number {
  const total = groups.reduce((sum, { terms }) => sum + terms.length, 0);
  if (total <= count) return -1;
  const worths = new Float64Array(total);
  let at = 0;
  for (const { strength, terms } of groups)
    for (const { id } of terms) worths[at++] = strength * (rarities[id] ?? 0);
  return worths.sort()[total - count - 1] ?? 0;
}
