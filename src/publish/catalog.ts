import type { Library } from '../model/library.ts';
import { qualifiedName, uniqueNamer } from '../model/plugin.ts';
import { relatedNames, type Skill } from '../model/skill.ts';
import { escapeHtml } from '../model/text.ts';
import { tokenCost } from '../model/tokens.ts';
import { topicsOfSkill } from '../search/topics/topics.ts';

/** The document of `list --format json` and `catalog.json`. */
export function catalogOf(library: Library, skills = library.skills) {
  return { version: 1, skills: skills.map((skill) => catalogEntry(skill, library)) };
}

function catalogEntry(skill: Skill, library: Library) {
  return {
    name: skill.name,
    description: skill.description,
    path: skill.path,
    layer: skill.layer,
    tags: skill.tags,
    related: relatedNames(skill),
    slug: skill.slug,
    group: skill.group,
    plugins: skill.plugins,
    topics: topicsOfSkill(skill, library).map(({ slug }) => slug),
    category: skill.category ?? null,
    whenToUse: skill.whenToUse ?? null,
    version: skill.version ?? null,
    license: skill.license ?? null,
    author: skill.author ?? null,
    owner: skill.owner ?? null,
    compatibility: skill.compatibility ?? null,
    allowedTools: skill.allowedTools,
    userOnly: skill.userOnly,
    internal: skill.internal,
    deprecated: skill.deprecation !== undefined,
    replacedBy: skill.deprecation?.replacedBy ?? null,
    source: skill.vendored?.source.name ?? null,
    files: skill.files.map((file) => file.path),
    tokens: tokenCost(skill),
  };
}

/** An agent offers a model neither a user-only skill nor one without a description. */
export function isOfferedToModel(skill: Skill): boolean {
  return !skill.userOnly && skill.description !== '';
}

/** The catalog for a system prompt, laid out as the specification's reference library prints it. */
export function promptCatalog(skills: Skill[], locationOf: (skill: Skill) => string): string {
  const element = (tag: string, ...lines: string[]) => [`<${tag}>`, ...lines, `</${tag}>`].join('\n');
  const shortestName = uniqueNamer(skills);
  const nameOf = (skill: Skill) =>
    shortestName(skill).includes('/') ? qualifiedName(skill) : shortestName(skill);
  const entries = skills.filter(isOfferedToModel).map((skill) =>
    element(
      'skill',
      element('name', escapeHtml(nameOf(skill))),
      element('description', escapeHtml(skill.description)),
      // A path stays as it is, so that it can be opened, unless it could pass for a tag.
      element('location', locationOf(skill).replace(/[<>]/g, escapeHtml)),
    ),
  );
  return element('available_skills', ...entries);
}
