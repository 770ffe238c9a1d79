import type { Library } from '../../model/library.ts';
import { pluginsOf } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { truncate } from '../../model/text.ts';
import { SOURCES, topicSlug, type Candidate } from './candidate.ts';

export type Label = [source: 'category' | 'tag' | 'plugin', text: string];

/** What authors have filed a skill under. */
export function labelsOf(skill: Skill, library: Library): Label[] {
  const plugins = pluginsOf(skill, library).filter(({ skills }) => skills.length < library.skills.length);
  const labels = (source: Label[0], texts: (string | undefined)[]) =>
    texts.flatMap((text): Label[] => (text ? [[source, text]] : []));
  return [
    ...labels('category', [...(skill.category?.split(/\s*[,，、]\s*/) ?? []), categoryFolder(skill)]),
    ...labels('tag', [...skill.tags, ...plugins.map(({ category }) => category)]),
    ...labels(
      'plugin',
      plugins.map(({ name }) => name),
    ),
  ];
}

/** The folder of a plugin or of a parent skill is no category. */
function categoryFolder({ group, parent, pluginRoot }: Skill): string | undefined {
  const folder = group.split('/').at(-1);
  if (parent || folder === pluginRoot?.split('/').at(-1)) return undefined;
  return folder?.replace(/^[(._]+|\)$/g, '');
}

/** Labels that differ only in letter case or punctuation are one topic. */
export function declaredTopics(labels: Label[][]): Candidate[] {
  const topics = new Map<string, Candidate>();
  labels.forEach((own, skill) => {
    for (const [source, text] of own) {
      const slug = topicSlug(text);
      if (!slug) continue;
      const topic = topics.get(slug) ?? { slug, name: truncate(text, 60), source, declared: [], derived: [] };
      topics.set(slug, topic);
      if (SOURCES.indexOf(source) < SOURCES.indexOf(topic.source)) topic.source = source;
      if (topic.declared.at(-1) !== skill) topic.declared.push(skill);
    }
  });
  return [...topics.values()];
}
