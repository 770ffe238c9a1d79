import type { Library } from '../../model/library.ts';
import { pluginsOf } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { truncate } from '../../model/text.ts';
import { addTo, SOURCES, topicSlug, type Candidate } from './candidate.ts';

export type Label = [source: 'category' | 'tag' | 'plugin', text: string, description?: string];

/** What authors have filed each skill under. */
export function labelsOf(library: Library): Label[][] {
  const { skills, plugins, groupings } = library;
  const grouped = new Map<string, Label[]>();
  for (const { title, description, skills: names } of groupings) {
    for (const name of names) addTo(grouped, topicSlug(name), ['category', title, description]);
  }
  const groupsOf = ({ name, folderName }: Skill) =>
    grouped.size === 0 ? [] : (grouped.get(topicSlug(name)) ?? grouped.get(topicSlug(folderName)) ?? []);
  // What every plugin has sets no skill apart.
  const hasOneCategory = plugins.length > 1 && new Set(plugins.map(({ category }) => category)).size === 1;
  const labels = (source: Label[0], texts: (string | undefined)[]) =>
    texts.flatMap((text): Label[] => (text ? [[source, text]] : []));

  return skills.map((skill) => {
    const own = pluginsOf(skill, library).filter((plugin) => plugin.skills.length < skills.length);
    return [
      ...groupsOf(skill),
      ...labels('category', [...(skill.category?.split(/\s*[,，、]\s*/) ?? []), categoryFolder(skill)]),
      ...labels('tag', [...skill.tags, ...(hasOneCategory ? [] : own.map(({ category }) => category))]),
      ...labels(
        'plugin',
        own.map(({ name }) => name),
      ),
    ];
  });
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
    for (const [source, text, description] of own) {
      const slug = topicSlug(text);
      if (!slug) continue;
      const topic = topics.get(slug) ?? { slug, name: truncate(text, 60), source, declared: [], derived: [] };
      topics.set(slug, topic);
      if (description) topic.description ??= description;
      if (SOURCES.indexOf(source) < SOURCES.indexOf(topic.source)) topic.source = source;
      if (topic.declared.at(-1) !== skill) topic.declared.push(skill);
    }
  });
  return [...topics.values()];
}
