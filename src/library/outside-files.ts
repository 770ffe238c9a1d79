import { posix } from 'node:path';
import { SKILL_FOLDER_VARIABLE } from '../model/agents.ts';
import type { Library } from '../model/library.ts';
import { isWithin, type LibraryPath } from '../model/paths.ts';
import { pluginsOf, type Plugin } from '../model/plugin.ts';
import type { Link, Skill } from '../model/skill.ts';
import { existsIn } from './link/location-index.ts';
import { rootPathsIn } from './plugins/root-paths.ts';

const ABOUT_THE_PROJECT = /(^|\/)(README|LICEN[CS]E|NOTICE|CONTRIBUTING|CHANGELOG|AGENTS|CLAUDE)(\.\w+)?$/;
const ABOVE_THE_SKILL = new RegExp(String.raw`${SKILL_FOLDER_VARIABLE}"?/(\.\./[\w./-]*[\w/])`, 'g');

export interface OutsideNeeds {
  /** The files and folders that a copy of the skill's folder would lack, sorted. */
  locations: LibraryPath[];
  /** A plugin that brings all of them along. */
  plugin?: Plugin;
}

/**
 * What a skill uses outside its own folder: files that it reaches by a path or through `${CLAUDE_PLUGIN_ROOT}`,
 * and agents of its plugin that it starts by name. Naming another skill is a relation, and does not count.
 */
export function neededOutside(skill: Skill, library: Library): OutsideNeeds {
  const plugins = pluginsOf(skill, library);
  const texts = skill.files.flatMap((file) => file.document?.text ?? file.text ?? []);
  const found = new Set([
    ...texts
      .flatMap((text) => pathsIn(text, skill))
      .filter((location) => existsIn(library.locations, location)),
    ...skill.files.flatMap(({ links }) => links.flatMap((link) => linkedFile(link, skill) ?? [])),
    ...plugins.flatMap((plugin) => agentsNamedIn(texts, plugin)),
  ]);
  const locations = [...found]
    .filter((location) => !isWithin(skill.path, location) && !isWithin(location, skill.path))
    .filter((location) => !ABOUT_THE_PROJECT.test(location))
    .sort();
  const bringsAll = ({ files, skills }: Plugin) =>
    locations.every((needed) =>
      [...files, ...skills.flatMap((skill) => skill.files)].some(({ location }) =>
        isWithin(needed, location),
      ),
    );
  return { locations, plugin: locations.length > 0 ? plugins.find(bringsAll) : undefined };
}

/** These count wherever they stand, since most are in fenced commands and scripts. */
function pathsIn(text: string, { path, pluginRoot }: Skill): LibraryPath[] {
  return [
    ...(pluginRoot === undefined ? [] : rootPathsIn(text, pluginRoot).map(({ location }) => location)),
    ...Array.from(text.matchAll(ABOVE_THE_SKILL), ([, above = '']) => posix.join(path, above, '.')),
  ];
}

function linkedFile({ kind, value, target }: Link, { pluginRoot = '.' }: Skill): LibraryPath | undefined {
  if (target.kind !== 'repository' && target.kind !== 'file') return undefined;
  if (target.kind === 'file' && target.file === target.skill.entry) return undefined;
  const location = target.kind === 'file' ? target.file.location : target.location;
  // A path in a code span, such as `docs/plans`, often means the reader's project, though the library has one too.
  const isInOwnPlugin =
    pluginRoot !== '.' && isWithin(pluginRoot, location) && /\/[^./][^/]*\.\w+$/.test(location);
  const isNeeded = kind !== 'code' || value.startsWith('../') || (isInOwnPlugin && !value.startsWith('.'));
  return isNeeded ? location : undefined;
}

function agentsNamedIn(texts: string[], { name, files }: Plugin): LibraryPath[] {
  const agents = files.filter(({ kind }) => kind === 'agent');
  if (agents.length === 0) return [];
  const named = new Set(
    texts.flatMap((text) => text.split(`${name}:`).slice(1)).map((rest) => /^[\w-]*/.exec(rest)?.[0]),
  );
  return agents.flatMap(({ location }) => (named.has(posix.basename(location, '.md')) ? location : []));
}
