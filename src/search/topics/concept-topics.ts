import { CONCEPTS } from '../concepts/concept-list.ts';
import type { Concept } from '../concepts/concept.ts';
import { conceptsIn } from '../concepts/find-concepts.ts';
import { isUnspaced } from '../words.ts';
import { addTo, largestSize, topicSlug, type Candidate } from './candidate.ts';
import { ABOUT, IN_NAME, type Evidence } from './evidence.ts';
import { PASSING_PHRASES } from './generic-words.ts';

const MOST_PER_SKILL = 3;

interface Options {
  /** Those of the categories, tags and plugins. */
  declared: Candidate[];
  /** Slugs that the config speaks of, which are offered whatever their size. */
  wanted: Set<string>;
  inChinese: boolean;
}

/** Adds the vocabulary's topics to the declared ones. A concept that an author has named keeps the author's name. */
export function withConceptTopics(
  evidence: Evidence[],
  { declared, wanted, inChinese }: Options,
): Candidate[] {
  const about = skillsByConcept(evidence);
  const largest = largestSize(evidence.length);
  const topics = new Set(declared);
  const labelled = new Map<Concept, Candidate[]>();
  for (const topic of declared) {
    const concept = conceptMeantBy(topic);
    if (concept) addTo(labelled, concept, topic);
  }

  function offer(concept: Concept, derived: number[], suffix = ''): void {
    const labels = labelled.get(concept) ?? [];
    const name = (inChinese && concept.is.find(isUnspaced)) || concept.name;
    const topic = labels.find(({ source }) => source !== 'plugin') ?? {
      slug: topicSlug(concept.name + suffix),
      name: name + suffix,
      source: 'concept',
      declared: [],
      derived: [],
    };
    for (const plugin of labels.filter(({ source, slug }) => source === 'plugin' && !wanted.has(slug))) {
      topic.declared = [...topic.declared, ...plugin.declared];
      topics.delete(plugin);
    }
    if (topic.name === slugOf(concept)) topic.name = concept.name;
    topic.derived = derived;
    topics.add(topic);
  }

  const skillsOf = (concept: Concept) => about.get(concept) ?? [];
  const isNamed = (concept: Concept) => labelled.has(concept) || wanted.has(slugOf(concept));
  for (const broad of CONCEPTS.filter(({ parent }) => !parent)) {
    const all = skillsOf(broad);
    const labels = labelled.get(broad) ?? [];
    const size = new Set([...all, ...labels.flatMap((label) => label.declared)]).size;
    const isTooLarge = size > largest && !wanted.has(slugOf(broad));
    const parts = CONCEPTS.filter(({ parent }) => parent === broad);
    // "WordPress" says more than "Content management".
    const isOfProducts = parts.length > 0 && parts.every(({ family }) => family === 'product');
    const offered = parts.filter(
      (part) => isNamed(part) || isOfProducts || (isTooLarge && skillsOf(part).length > 1),
    );
    for (const part of offered) offer(part, narrowed(skillsOf(part), part));
    const inParts = new Set(offered.flatMap(skillsOf));
    const rest = all.filter((skill) => !inParts.has(skill));
    const isAuthors = labels.some(({ source }) => source !== 'plugin') || wanted.has(slugOf(broad));
    if (isAuthors) offer(broad, isTooLarge ? narrowed(rest, broad) : all);
    else if (!isTooLarge && !isOfProducts) offer(broad, all);
    else {
      // Plugins stay topics of their own here, since they divide what is too large.
      labelled.delete(broad);
      offer(broad, narrowed(rest, broad), inParts.size > 0 && !isOfProducts ? ' (other)' : '');
    }
  }
  return [...topics];

  /** Where nearly every skill mentions a subject, only those named after it are set apart by it. */
  function narrowed(skills: number[], { name }: Concept): number[] {
    if (skills.length <= largest) return skills;
    return skills.filter((skill) =>
      evidence[skill]?.concepts.some(([own, score]) => own === name && score >= IN_NAME),
    );
  }
}

function skillsByConcept(evidence: Evidence[]): Map<Concept, number[]> {
  const byName = new Map(CONCEPTS.map((concept) => [concept.name, concept]));
  const about = new Map<Concept, number[]>();
  evidence.forEach(({ concepts }, skill) => {
    const scored = concepts
      .toSorted(([, left], [, right]) => right - left)
      .flatMap(([name, score]) => {
        const concept = byName.get(name);
        return concept ? [{ concept, score }] : [];
      });
    const broad = scored.filter(({ concept }) => !concept.parent);
    // With nothing better, a skill is about the concept that it names most.
    const least = Math.max(ABOUT / 2, Math.min(ABOUT, broad[0]?.score ?? 0));
    const chosen = broad.filter(({ score }) => score >= least).slice(0, least < ABOUT ? 1 : MOST_PER_SKILL);
    for (const { concept, score } of scored) {
      if (score >= least && chosen.some((each) => each.concept === (concept.parent ?? concept)))
        addTo(about, concept, skill);
    }
  });
  return about;
}

/** A category or tag must be the concept's name. A plugin's name may hold more words, as "java-development" does. */
function conceptMeantBy({ slug, name, source }: Candidate): Concept | undefined {
  const found = conceptsIn(name);
  const named = [...found.keys()];
  if (source === 'plugin') {
    const phrasesFor = (concept: Concept) => found.get(concept) ?? [];
    return named.find(
      (concept) =>
        (concept.family === 'product' || !concept.parent) &&
        phrasesFor(concept).some((phrase) => concept.is.includes(phrase) || !PASSING_PHRASES.has(phrase)),
    );
  }
  return (
    CONCEPTS.find((concept) => slugOf(concept) === slug) ??
    named.find(({ is }) => is.some((phrase) => [slug, slug.replace(/s$/, '')].includes(topicSlug(phrase))))
  );
}

const slugs = new Map<Concept, string>();

function slugOf(concept: Concept): string {
  if (!slugs.has(concept)) slugs.set(concept, topicSlug(concept.name));
  return slugs.get(concept) ?? '';
}
