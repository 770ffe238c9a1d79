import { posix } from 'node:path';
import {
  APPROVALS_FILE,
  CAPABILITY_KINDS,
  type Capability,
  type Inspection,
  type UninspectedFile,
} from '../model/capability.ts';
import { digestOf } from '../model/hashes.ts';
import { oncePerKey } from '../model/lazy.ts';
import type { Library, UnlistedSkill } from '../model/library.ts';
import { isWithin, pathFrom, shortPathFrom, type LibraryPath } from '../model/paths.ts';
import { pluginsOf, type Plugin } from '../model/plugin.ts';
import { isScript } from '../model/scripts.ts';
import type { Skill } from '../model/skill.ts';
import { compareText } from '../model/text.ts';
import { identityOf } from './compare.ts';
import { inspectFile, useOfPath, type InspectedFile, type Use } from './inspect-file.ts';
import { filesReachedFrom, inspectAutomation, ownFilesOf, useOfPluginFile } from './plugin-parts.ts';

export const withNested = (skill: Skill): Skill[] => [skill, ...skill.children.flatMap(withNested)];

/**
 * What comes with installing a skill: its files, the skills nested in it, its plugin's hooks and servers, and the
 * plugin's programs that any of these name. It runs nothing, and reads no disk or network.
 */
export const inspectSkill = oncePerKey(inspectAsInstalled);

function inspectAsInstalled(library: Library, skill: Skill): Inspection {
  const own = withNested(skill).flatMap((inner) => partsOfSkill(library, inner, skill));
  const ofPlugins = pluginsOf(skill, library).map((plugin): Inspection => {
    const reached = filesReachedFrom(skill, plugin).map((file) =>
      inspectFile({ ...file, path: `${plugin.name}:${file.path}` }, 'other', library.remember),
    );
    const { capabilities, uninspected } = merged([inspectAutomation(plugin), ...reached]);
    const marked = <Found>(found: Found) => ({ ...found, plugin: plugin.name });
    return { capabilities: capabilities.map(marked), uninspected: uninspected.map(marked) };
  });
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
  const { root } = plugin;
  const isElsewhere = (at: string) => plugin.skills.some(({ path }) => at.startsWith(`${path}/`));
  return merged([
    ...inspectFiles(library, ownFilesOf(plugin), useOfPluginFile, inspectAutomation(plugin)),
    root === undefined ? sourceOf(plugin) : leftOutOf(library, root, isElsewhere),
  ]);
}

/** A plugin that lies elsewhere is approved by where that is, and by what its entry starts. */
function sourceOf({ name, remote, declarations, definition }: Plugin): Inspection {
  const started = Object.entries(definition).filter(([key]) =>
    /hooks|Servers|monitors|experimental/.test(key),
  );
  const [location, digest] = [declarations[0]?.location ?? '.', digestOf(JSON.stringify([remote, started]))];
  return {
    capabilities: [],
    uninspected: [{ location, path: remote?.address ?? name, reason: 'remote', digest }],
  };
}

export const inspectUnlisted = (library: Library, { path, received }: UnlistedSkill) =>
  merged([
    ...inspectFiles(library, received, (file) =>
      /^skill\.md$/i.test(file.path) ? 'loaded' : useOfPath(file.path),
    ),
    leftOutOf(library, path, () => false),
  ]);

function partsOfSkill(library: Library, skill: Skill, top: Skill, prefix = ''): Inspection[] {
  const isNested = (location: string) => skill.children.some(({ path }) => location.startsWith(`${path}/`));
  const files = skill.received.map((file) => ({
    ...file,
    path: prefix + (skill === top ? file.path : pathFrom(top.path, file.location)),
    use: file.location === skill.entry.location ? 'loaded' : useOfPath(file.path),
  }));
  return [...inspectFiles(library, files, ({ use }) => use), leftOutOf(library, skill.path, isNested)];
}

type Part = ReturnType<typeof inspectFile>;

/** A file that another runs is a program, and no test or sample, whatever its name or folder. */
function inspectFiles<File extends InspectedFile>(
  { remember }: Library,
  all: File[],
  useOf: (file: File) => Use,
  ...callers: Part[]
): Inspection[] {
  // The approvals quote what they approve, and would never approve themselves.
  const files = all.filter(({ location }) => location !== APPROVALS_FILE);
  const parts = files.map((file) => inspectFile(file, useOf(file), remember));
  const runs = new Map(
    [...callers, ...parts.filter((_, at) => useOf(files[at] as File) !== 'aside')].flatMap(
      (part) => part.runs ?? [],
    ),
  );
  const inspections = files.flatMap((file, at) => {
    const language = runs.get(posix.basename(file.path));
    if (!language) return parts[at] ?? [];
    const text = file.document?.text ?? file.text;
    const program = inspectFile(
      { ...file, document: undefined, text },
      'other',
      remember,
      text === undefined ? 'other' : language,
    );
    return isScript(file) || text === undefined ? program : [program, parts[at] ?? []].flat();
  });
  const shipped = new Set(
    inspections.flatMap(({ capabilities }) =>
      capabilities.flatMap(({ kind, subject }) =>
        kind === 'ships-program' ? posix.basename(subject).toLowerCase() : [],
      ),
    ),
  );
  // A program that is shipped is told as that.
  const isShipped = ({ kind, subject }: Capability) =>
    kind === 'runs-command' && subject.includes('.') && shipped.has(subject);
  // A file of hooks or servers is read twice, as those and as data.
  const placeOf = ({ location, line }: Capability) => `${location}:${line}`;
  const keyOf = (one: Capability) =>
    one.kind === 'runs-command' ? placeOf(one) : `${one.location} ${identityOf(one)}`;
  const told = new Set(
    callers.flatMap(({ capabilities }) => capabilities.flatMap((one) => [placeOf(one), keyOf(one)])),
  );
  return [...callers, ...inspections].map(({ capabilities, uninspected }, at) => ({
    capabilities: capabilities.filter(
      (one) => !isShipped(one) && !(at >= callers.length && told.has(keyOf(one))),
    ),
    uninspected,
  }));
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

/** What lies in a folder but was never loaded, such as a link that leads out or a file past a limit. */
function leftOutOf(
  { facts }: Library,
  folder: LibraryPath,
  isElsewhere: (location: LibraryPath) => boolean,
): Inspection {
  const uninspected = facts.flatMap((fact): UninspectedFile[] => {
    if (fact.kind !== 'skipped' && fact.kind !== 'read-failed' && fact.kind !== 'over-limit') return [];
    const { location } = fact;
    if (!isWithin(folder, location) || isElsewhere(location)) return [];
    const isLink = fact.kind === 'skipped' && /link|submodule/.test(fact.reason);
    const reason = fact.kind === 'over-limit' ? 'too-large' : isLink ? 'link' : 'unreadable';
    return [{ location, path: pathFrom(folder, location) || '.', reason }];
  });
  return { capabilities: [], uninspected };
}
