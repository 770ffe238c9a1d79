import { posix } from 'node:path';
import { SkillsiteError } from './errors.ts';
import { uniqueNamer } from './plugin.ts';
import { sourcesOf, type Skill } from './skill.ts';
import { closest, slugify, someOf, truncate } from './text.ts';

const quoted = (text: string) => `"${truncate(text, 200)}"`;

/**
 * The skill that someone means by a name, `plugin:name`, `source:name`, `/name`, a slug or a path. Throws when several fit, or
 * when the plugin or source is not that skill's. Gives undefined when no skill has such a name.
 */
export function pickSkill(skills: readonly Skill[], typed: string): Skill | undefined {
  const path = posix.join(typed.replaceAll('\\', '/'), '.');
  const atPath = skills.find(
    (skill) => typed !== '' && (skill.path === path || skill.entry.location === path),
  );
  if (atPath && !skills.some(({ name }) => name === typed)) return atPath;

  const [, plugin, name = typed] = /^[/@$]?([^:]+):(.*)$/s.exec(typed) ?? [];
  const named = namesakesOf(skills, name);
  const fitting = plugin === undefined ? named : inPlugin(skills, named, plugin, name);
  if (fitting.length < 2) return fitting[0];
  throw new SkillsiteError(
    `${quoted(typed)} is the name of ${fitting.length} skills.`,
    `Choose one of ${someOf(fitting.map(uniqueNamer(skills)))}.`,
  );
}

/** The skill that `pickSkill` finds, or else an error. `otherwise` is its hint for when no name is close. */
export function skillNamed(skills: readonly Skill[], typed: string, otherwise: string): Skill {
  const skill = pickSkill(skills, typed);
  if (skill) return skill;
  const [names, slug] = [skills.map(({ name }) => name), slugify(typed)];
  const [longer, another] = new Set(names.filter((other) => slug.length > 2 && other.includes(slug)));
  const meant =
    skills.find(({ folderName }) => folderName === typed)?.name ??
    closest(typed.replace(/^[^:]+:/, ''), names) ??
    (another ? undefined : longer);
  const choices = skills.filter(({ name }) => name === meant).map(uniqueNamer(skills));
  throw new SkillsiteError(
    `There is no skill named ${quoted(typed)}.`,
    meant ? `Did you mean ${choices.slice(0, 10).map(quoted).join(' or ')}?` : otherwise,
  );
}

function namesakesOf(skills: readonly Skill[], typed: string): Skill[] {
  const slug = slugify(typed);
  const named = skills.filter(({ name }) => name === typed || name === slug);
  return named.length > 0 ? named : skills.filter((skill) => skill.slug === typed);
}

function inPlugin(skills: readonly Skill[], named: Skill[], typed: string, name: string): Skill[] {
  const plugins = [...new Set(skills.flatMap(({ plugins }) => plugins))];
  const plugin =
    plugins.find((known) => known === typed) ?? plugins.find((known) => slugify(known) === slugify(typed));
  const isOfSource = (skill: Skill) => sourcesOf(skill).some(({ slug }) => slug === slugify(typed));
  const members = skills.filter(
    (skill) => (plugin !== undefined && skill.plugins.includes(plugin)) || isOfSource(skill),
  );
  // Skills that were copied out of a plugin still name each other with its prefix.
  const isUnknown = plugin === undefined && members.length === 0;
  const fitting = named.filter((skill) =>
    isUnknown
      ? plugins.length === 0 || (skill.layer === 'base' && skill.plugins.length === 0)
      : members.includes(skill),
  );
  if (fitting.length > 0 || (isUnknown && plugins.length === 0)) return fitting;

  const nameOf = uniqueNamer(skills);
  const elsewhere = named.map((skill) =>
    skill.plugins[0] ? `${skill.plugins[0]}:${skill.name}` : nameOf(skill),
  );
  const hint = elsewhere.length > 0 ? `Skills of that name: ${someOf(elsewhere)}.` : undefined;
  if (isUnknown) {
    throw new SkillsiteError(
      `No skill is in a plugin named ${quoted(typed)}.`,
      hint ?? `The plugins with skills are ${someOf(plugins)}.`,
    );
  }
  const own = `Its skills are ${someOf(members.map((skill) => `${plugin ?? typed}:${skill.name}`))}.`;
  throw new SkillsiteError(
    `The ${plugin === undefined ? 'source' : 'plugin'} ${quoted(plugin ?? typed)} has no skill named ${quoted(name)}.`,
    hint ? `${own} ${hint}` : own,
  );
}
