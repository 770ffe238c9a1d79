import { CAPABILITY_KINDS, type Inspection } from '../model/capability.ts';
import type { Library } from '../model/library.ts';
import { pathFrom, shortPathFrom } from '../model/paths.ts';
import { pluginsOf, type Plugin } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { inspectFile, useOfPath } from './inspect-file.ts';
import { leftOutOf } from './left-out.ts';
import { filesReachedFrom, inspectAutomation, useOfPluginFile } from './plugin-parts.ts';

const inspections = new WeakMap<Library, Map<Skill, Inspection>>();

export const withNested = (skill: Skill): Skill[] => [skill, ...skill.children.flatMap(withNested)];

/**
 * What comes with installing a skill: its files, the skills nested in it, its plugin's hooks and servers, and the
 * plugin's programs that any of these name. It runs nothing, and reads no disk or network.
 */
export function inspectSkill(library: Library, skill: Skill): Inspection {
  const known = inspections.get(library) ?? new Map<Skill, Inspection>();
  const inspection = known.get(skill) ?? inspectAsInstalled(library, skill);
  inspections.set(library, known.set(skill, inspection));
  return inspection;
}

function inspectAsInstalled(library: Library, skill: Skill): Inspection {
  const own = withNested(skill).flatMap((inner) => partsOfSkill(library, inner, skill));
  const ofPlugins = pluginsOf(skill, library).flatMap((plugin) => [
    inspectAutomation(plugin),
    ...filesReachedFrom(skill, plugin).map((file) =>
      inspectFile({ ...file, path: `${plugin.name}:${file.path}` }, 'other', library.remember),
    ),
  ]);
  return merged([...own, ...ofPlugins]);
}

/** What comes with installing a plugin: its skills, hooks, servers, commands, agents and other files. */
export function inspectPlugin(library: Library, plugin: Plugin): Inspection {
  const ofSkills = plugin.skills.flatMap((skill) => {
    const folder = shortPathFrom(plugin.root ?? '.', plugin.skillFolders[skill.path] ?? skill.path);
    return partsOfSkill(library, skill, skill, folder && folder !== '.' ? `${folder}/` : '');
  });
  return merged([inspectPluginAlone(library, plugin), ...ofSkills]);
}

/** Without its nested skills and its plugin, each of which is approved by itself. */
export const inspectSkillAlone = (library: Library, skill: Skill) =>
  merged(partsOfSkill(library, skill, skill));

/** Without its skills. */
export function inspectPluginAlone(library: Library, plugin: Plugin): Inspection {
  const { root, remote, declarations, files } = plugin;
  const location = declarations[0]?.location ?? '.';
  const isElsewhere = (at: string) => plugin.skills.some(({ path }) => at.startsWith(`${path}/`));
  return merged([
    inspectAutomation(plugin),
    ...files.map((file) => inspectFile(file, useOfPluginFile(file), library.remember)),
    root === undefined
      ? {
          capabilities: [],
          uninspected: [{ location, path: remote?.address ?? plugin.name, reason: 'remote' }],
        }
      : leftOutOf(library, root, isElsewhere),
  ]);
}

function partsOfSkill(library: Library, skill: Skill, top: Skill, prefix = ''): Inspection[] {
  const isNested = (location: string) => skill.children.some(({ path }) => location.startsWith(`${path}/`));
  return [
    ...skill.files.map((file) => {
      const path = prefix + (skill === top ? file.path : pathFrom(top.path, file.location));
      return inspectFile(
        { ...file, path },
        file === skill.entry ? 'loaded' : useOfPath(file.path),
        library.remember,
      );
    }),
    leftOutOf(library, skill.path, isNested),
  ];
}

function merged(parts: Inspection[]): Inspection {
  return {
    capabilities: parts
      .flatMap(({ capabilities }) => capabilities)
      .sort(
        (left, right) =>
          CAPABILITY_KINDS.indexOf(left.kind) - CAPABILITY_KINDS.indexOf(right.kind) ||
          compareText(left.subject, right.subject) ||
          Number(!isEntry(left)) - Number(!isEntry(right)) ||
          compareText(left.location, right.location),
      ),
    uninspected: parts.flatMap(({ uninspected }) => uninspected),
  };
}

const isEntry = ({ location }: { location: string }) => location.endsWith('SKILL.md');
