import { perSkill } from '../../library/link/skill-key.ts';
import { sha256 } from '../../model/hashes.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import { addTo, isDerived, membersOf, nameKeys, type Candidate } from './candidate.ts';
import { chooseTopics } from './choose-topics.ts';
import { configureTopics } from './configure-topics.ts';
import { declaredTopics, labelsOf, type Label } from './declared-topics.ts';
import { derivedTopics } from './derived-topics.ts';
import { evidenceOf } from './evidence.ts';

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

const hashOfHead = perSkill(({ name, path, plugins, description }) =>
  sha256(JSON.stringify([name, path, plugins, description])),
);
const sorted = oncePer(sortIntoTopics);

/** The library's topics, the largest first. */
export const topicsOf = (library: Library): Topic[] => sorted(library).topics;

/** A skill's topics, the declared ones first. */
export function topicsOfSkill(skill: Skill, library: Library): Topic[] {
  const topics = sorted(library).bySkill.get(skill) ?? [];
  return topics.toSorted((left, right) => Number(left.derived.has(skill)) - Number(right.derived.has(skill)));
}

function sortIntoTopics(library: Library): { topics: Topic[]; bySkill: Map<Skill, Topic[]> } {
  const { skills, config } = library;
  const labels = labelsOf(library);
  // An edit to a body changes none of these.
  const inputs = JSON.stringify([config.topics, labels]) + skills.map(hashOfHead).join();
  const chosen = library.remember(['topics', inputs], () => findTopics(library, labels));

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
  const candidates = candidatesOf(library, labelsOf(library)).filter((topic) => membersOf(topic).length > 0);
  return new Set(candidates.map(({ slug }) => slug));
}

function candidatesOf({ skills, config }: Library, labels: Label[][]): Candidate[] {
  const declared = declaredTopics(labels);
  if (config.topics === false) return declared;
  const evidence = skills.map(({ name, description }) => evidenceOf(name, description));
  const named = new Set(
    Object.entries(config.topics ?? {}).flatMap(([slug, { merge = [] }]) => [slug, ...merge]),
  );
  const isFiled = (skill: number) => labels[skill]?.some(([source]) => source === 'category');

  // What has the name of an earlier topic joins it. So "test" joins "Testing", which may be an author's category.
  const byName = new Map(declared.flatMap((topic) => nameKeys(topic).map((key) => [key, topic] as const)));
  const derived = derivedTopics(evidence).filter((topic) => {
    const keys = nameKeys(topic);
    const same = keys.map((key) => byName.get(key)).find(Boolean);
    if (!same || (same.slug !== topic.slug && named.has(topic.slug))) {
      for (const key of keys) byName.set(key, topic);
      return true;
    }
    if (isDerived(same)) {
      // It ranks as the library's own word if that word gives most of its skills.
      if (topic.derived.length * 2 > same.derived.length) same.source = topic.source;
      same.derived.push(...topic.derived);
    } else same.derived.push(...topic.derived.filter((skill) => !isFiled(skill)));
    for (const key of keys) if (!byName.has(key)) byName.set(key, same);
    return false;
  });
  return [...declared, ...derived];
}
