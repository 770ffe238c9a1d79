import picomatch from 'picomatch';
import type { Library } from '../model/library.ts';
import { followRetired } from '../model/retired.ts';
import { sourcesOf, type Skill } from '../model/skill.ts';
import { tokenCost } from '../model/tokens.ts';

export interface Collection {
  name: string;
  title: string;
  description?: string;
  /** Sorted by name. An internal skill is in no collection. */
  skills: Skill[];
  /** What its catalog entries cost in every conversation. */
  tokens: number;
  budget?: number;
  /** The patterns and tags of its config that fit no skill, which are most often typos. */
  unmatched: { key: 'include' | 'tags' | 'exclude'; value: string }[];
}

/** The collections that the config names, in its order. */
export function collectionsOf(library: Library): Collection[] {
  return Object.entries(library.config.collections).map(([name, settings]) => {
    const unmatched: Collection['unmatched'] = [];
    const isAskedFor = (wanted: string) =>
      settings.include?.some(
        (value) => value === wanted || successorsOf(library, value).some(({ name }) => name === wanted),
      );
    function select(key: 'include' | 'tags' | 'exclude'): Skill[] {
      return (settings[key] ?? []).flatMap((value) => {
        const found = library.skills.filter(key === 'tags' ? hasTag(value) : fitsPattern(value));
        if (found.length > 0) return found;
        const successors = key === 'tags' ? [] : successorsOf(library, value);
        if (successors.length === 0) unmatched.push({ key, value });
        // What was left out stays out under its new name, unless that is asked for too.
        return key === 'include' ? successors : successors.filter(({ name }) => !isAskedFor(name));
      });
    }

    const takesAll = !settings.include && !settings.tags;
    const included = new Set(takesAll ? library.skills : [...select('include'), ...select('tags')]);
    for (const skill of select('exclude')) included.delete(skill);
    const skills = library.skills.filter((skill) => included.has(skill) && !skill.internal);
    const offered = skills.filter((skill) => !skill.userOnly);
    return {
      name,
      title: settings.title ?? name,
      description: settings.description,
      skills,
      tokens: offered.reduce((sum, skill) => sum + tokenCost(skill).always, 0),
      budget: settings.budget,
      unmatched,
    };
  });
}

/** The skills that have taken the place of a retired `name` or `plugin:name`. */
function successorsOf({ skills, retired }: Library, typed: string): Skill[] {
  const named = (wanted: string) => skills.filter(({ name }) => name === wanted);
  const start = typed.lastIndexOf(':') + 1;
  const succession = followRetired(retired, typed.slice(start), (name) => named(name).length > 0);
  if (succession?.kind !== 'replaced') return [];
  const beside = skills.filter(fitsPattern(typed.slice(0, start) + succession.successor));
  return beside.length > 0 ? beside : named(succession.successor);
}

export function hasTag(wanted: string): (skill: Skill) => boolean {
  return (skill) => skill.tags.some((tag) => tag.toLowerCase() === wanted.toLowerCase());
}

/** A pattern fits a skill's name, `plugin:name`, `source:name` or folder. With a slash, it also fits the skills under a folder that it names. */
export function fitsPattern(pattern: string): (skill: Skill) => boolean {
  const glob = pattern.replace(/^\.\/|\/$/g, '') || '**';
  const isMatch = picomatch(pattern.includes('/') ? [glob, `${glob}/**`] : glob, {
    dot: true,
    nonegate: true,
  });
  // Folders such as `(drafts)` hold glob syntax.
  return (skill) =>
    isMatch(skill.name) ||
    (glob.includes(':') &&
      [...skill.plugins, ...sourcesOf(skill).flatMap(({ name, slug }) => [name, slug])].some((owner) =>
        isMatch(`${owner}:${skill.name}`),
      )) ||
    isMatch(skill.path) ||
    skill.path.startsWith(`${glob}/`);
}
