import { fitsPattern, hasTag } from '../../library/collections.ts';
import type { Config } from '../../model/config.ts';
import type { Skill } from '../../model/skill.ts';
import type { Candidate } from './candidate.ts';

export type TopicSettings = Exclude<Config['topics'], false | undefined>;

/** Gives one candidate for each slug, after the config has renamed, merged, hidden and defined topics. */
export function configureTopics(
  candidates: Candidate[],
  settings: TopicSettings,
  skills: Skill[],
): Candidate[] {
  const topics = new Map<string, Candidate>();
  for (const topic of candidates) if (topic.slug && !topics.has(topic.slug)) topics.set(topic.slug, topic);
  const fitting = (tests: ((skill: Skill) => boolean)[]) =>
    skills.flatMap((skill, at) => (tests.some((fits) => fits(skill)) ? [at] : []));

  const entries = Object.entries(settings);
  for (const [slug, { include = [], tags = [] }] of entries) {
    const topic = topics.get(slug) ?? { slug, name: slug, source: 'config', declared: [], derived: [] };
    const added = fitting([...include.map(fitsPattern), ...tags.map(hasTag)]);
    topics.set(slug, { ...topic, source: 'config', declared: [...topic.declared, ...added] });
  }
  for (const [slug, { title, description, merge = [], exclude = [] }] of entries) {
    const topic = topics.get(slug);
    if (!topic) continue;
    const sources = [...withMerged([slug, ...merge], settings)].flatMap((each) => topics.get(each) ?? []);
    const excluded = new Set(fitting(exclude.map(fitsPattern)));
    const gather = (kind: 'declared' | 'derived') =>
      sources.flatMap((source) => source[kind]).filter((skill) => !excluded.has(skill));
    const members = { declared: gather('declared'), derived: gather('derived') };
    topics.set(slug, {
      ...topic,
      name: title ?? topic.name,
      description: description ?? topic.description,
      ...members,
    });
  }
  for (const [slug, { hide, merge = [] }] of entries) {
    if (!topics.has(slug)) continue;
    for (const other of withMerged(merge, settings)) if (other !== slug) topics.delete(other);
    if (hide) topics.delete(slug);
  }
  return [...topics.values()];
}

/** The slugs, and all that are merged into them, at any depth. */
function withMerged(slugs: string[], settings: TopicSettings): Set<string> {
  const all = new Set(slugs);
  for (const slug of all) for (const other of settings[slug]?.merge ?? []) all.add(other);
  return all;
}
