import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { addTo, isDerived, membersOf, type Candidate } from './candidate.ts';
import { chooseTopics } from './choose-topics.ts';
import { withConceptTopics } from './concept-topics.ts';
import { configureTopics } from './configure-topics.ts';
import { declaredTopics, labelsOf, type Label } from './declared-topics.ts';
import { evidenceOf } from './evidence.ts';
import { termTopics } from './term-topics.ts';

export interface Topic {
  slug: string;
  name: string;
  description?: string;
  /** No author named it, though a plugin may have put skills in it. */
  isDerived: boolean;
  /** In the library's order. */
  skills: Skill[];
  /** Those of them that no author put here. */
  derived: Set<Skill>;
}

const known = new WeakMap<Library, { topics: Topic[]; bySkill: Map<Skill, Topic[]> }>();

/** The library's topics, the largest first. */
export const topicsOf = (library: Library): Topic[] => sorted(library).topics;

/** A skill's topics, the declared ones first. */
export function topicsOfSkill(skill: Skill, library: Library): Topic[] {
  const topics = sorted(library).bySkill.get(skill) ?? [];
  return topics.toSorted((left, right) => Number(left.derived.has(skill)) - Number(right.derived.has(skill)));
}

function sorted(library: Library) {
  const remembered = known.get(library);
  if (remembered) return remembered;
  const { skills, config } = library;
  const labels = skills.map((skill) => labelsOf(skill, library));
  // An edit to a body changes none of these, so it costs one hash.
  const inputs = [
    config.topics,
    labels,
    skills.map(({ name, path, plugins, description }) => [name, path, plugins, description]),
  ];
  const chosen = library.remember(['topics', JSON.stringify(inputs)], () => findTopics(library, labels));

  const skillsAt = (places: number[]) => places.flatMap((place) => skills[place] ?? []);
  const bySkill = new Map<Skill, Topic[]>();
  const topics = chosen.map((candidate) => {
    const { slug, name, description } = candidate;
    const derived = new Set(skillsAt(candidate.derived));
    for (const skill of skillsAt(candidate.declared)) derived.delete(skill);
    const topic = {
      slug,
      name,
      description,
      isDerived: isDerived(candidate) || candidate.declared.length === 0,
      skills: skillsAt(membersOf(candidate).sort((left, right) => left - right)),
      derived,
    };
    for (const skill of topic.skills) addTo(bySkill, skill, topic);
    return topic;
  });
  known.set(library, { topics, bySkill });
  return { topics, bySkill };
}

function findTopics(library: Library, labels: Label[][]): Candidate[] {
  const { skills, config } = library;
  return chooseTopics(
    configureTopics(candidatesOf(library, labels), config.topics || {}, skills),
    skills.length,
  );
}

/** The slugs that the config can rename, merge or hide, including those of topics too small to be shown. */
export function possibleSlugs(library: Library): Set<string> {
  const labels = library.skills.map((skill) => labelsOf(skill, library));
  const candidates = candidatesOf(library, labels).filter((topic) => membersOf(topic).length > 0);
  return new Set(candidates.map(({ slug }) => slug));
}

function candidatesOf(library: Library, labels: Label[][]): Candidate[] {
  const { skills, config } = library;
  const settings = config.topics || {};
  let candidates = declaredTopics(labels);
  if (config.topics !== false) {
    const evidence = skills.map(({ name, description }) =>
      library.remember(['topic-evidence', name, description], () => evidenceOf(name, description)),
    );
    const wanted = new Set(Object.entries(settings).flatMap(([slug, { merge = [] }]) => [slug, ...merge]));
    const inChinese = skills.filter(({ description }) => isChinese(description)).length * 2 > skills.length;
    candidates = [
      ...withConceptTopics(evidence, { declared: candidates, wanted, inChinese }),
      ...termTopics(evidence),
    ];
  }
  return candidates;
}

const isChinese = (text: string) => /\p{sc=Han}{4}/u.test(text) && !/\p{sc=Hiragana}/u.test(text);
