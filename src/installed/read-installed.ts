import { existsSync } from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import type { FileSource, SkippedEntry } from '../files/file-source.ts';
import { userFolder } from '../install/agents.ts';
import { isSkillFile } from '../library/discover/discovery.ts';
import { loadLibrary } from '../library/load-library.ts';
import type { OpenOptions } from '../library/open-library.ts';
import { AGENTS, rowOf, type Agent } from '../model/agents.ts';
import { CONFIG_FILE } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import { ancestorsOf, type AbsolutePath, type LibraryPath } from '../model/paths.ts';
import type { Skill } from '../model/skill.ts';
import { MANIFEST } from './claude-plugins.ts';
import { installedFacts } from './facts.ts';
import { findSightings, type Sighting, type Sightings } from './find-sightings.ts';
import { installedSkills, loadedAmong, skillsCalled, type InstalledSkill } from './installed-skills.ts';
import { machineAt, shown, type Machine } from './machine.ts';
import { mountedSource, type Mount } from './mounted-source.ts';

export interface Installed {
  /** Identical skills are one skill in it, wherever they lie. */
  library: Library;
  /** The same, less the skills that are shadowed or switched off for every agent. */
  loaded: Library;
  skills: InstalledSkill[];
  /** The skills that have any of these names or paths. Undefined for no names. */
  select(typed: string[]): Skill[] | undefined;
  /** The agents to report on: the one that was asked for, or else those that seem to be in use. */
  agents: Agent[];
  brokenLinks: LibraryPath[];
  misnamed: LibraryPath[];
  absentPlugins: string[];
  /** The settings, records and folders that could not be read. */
  unread: LibraryPath[];
  /** Where a change may change the answer. */
  inputs: Record<'folders' | 'files', AbsolutePath[]>;
}

/** These are for a library that is shared, or have a counterpart for installed skills. */
const RULES_OFF = [
  'name-duplicate',
  'catalog-over-budget',
  'personal-path',
  'link-leaves-skill',
  'folder-without-skill',
];
const CONFIG = {
  title: 'Installed skills',
  description: 'The skills that agents load on this machine.',
  preset: 'spec',
  roots: ['.'],
  rules: Object.fromEntries(RULES_OFF.map((rule) => [rule, 'off'])),
};

/** What agents load when they are started in `folder`. It writes nothing. */
export async function readInstalled(
  folder: string,
  { agent, home, ...reading }: OpenOptions & { agent?: Agent; home?: string } = {},
): Promise<Installed> {
  const machine = machineAt(folder, home);
  const found = findSightings(machine, agent ? [agent] : AGENTS.filter((each) => each !== 'agents'));
  const locationOf = locator(machine, found);
  const source = sourceOf(machine, found, locationOf);
  const library = await loadLibrary(source, { ...reading, allowEmpty: true });
  // The folders above an installed skill say nothing of its subject.
  for (const skill of library.skills) skill.group = '';

  const skills = await installedSkills(machine, found.sightings, { library, source, locationOf });
  const agents = agent ? [agent] : agentsInUse(machine);
  const unread = [...machine.unread].map((path) => shown(machine, path));
  library.facts = [
    ...library.facts,
    ...unread.map((location) => ({ kind: 'skipped', reason: 'unreadable', location }) as const),
    ...installedFacts(skills, agents),
  ];
  const outside = found.sightings
    .filter(({ path, real, plugin }) => path !== real && !plugin)
    .map(({ real }) => real);
  return {
    library,
    loaded: { ...library, skills: loadedAmong(skills) },
    skills,
    select: (typed) =>
      typed.length > 0
        ? [...new Set(typed.flatMap((each) => skillsCalled(machine, skills, each)))]
        : undefined,
    agents,
    brokenLinks: [...found.brokenLinks].map((path) => shown(machine, path)),
    misnamed: [...found.misnamed].map((path) => shown(machine, path)),
    absentPlugins: [...machine.absentPlugins],
    unread,
    inputs: { folders: [...new Set([...found.folders, ...outside])], files: [...machine.settings] },
  };
}

/** Returns a function that gives a skill's location: its real folder if an agent reads that, or else the first link to it. */
function locator(machine: Machine, { sightings }: Sightings): (sighting: Sighting) => LibraryPath {
  const paths = new Map<AbsolutePath, AbsolutePath>();
  for (const { path, real, plugin } of sightings)
    if (!plugin && (!paths.has(real) || path === real)) paths.set(real, path);
  return ({ path, real, plugin }) =>
    plugin
      ? posix.join(
          pluginLocation(machine, plugin.folder),
          path.slice(plugin.folder.length).replaceAll(sep, '/'),
        )
      : shown(machine, paths.get(real) ?? path);
}

/** A plugin that is being written may be the current folder, or lie above it. */
const pluginLocation = (machine: Machine, folder: AbsolutePath) =>
  shown(machine, folder, `${process.cwd()}${sep}`.startsWith(`${folder}${sep}`) ? machine.home : undefined);

function sourceOf(
  machine: Machine,
  found: Sightings,
  locationOf: (sighting: Sighting) => LibraryPath,
): FileSource {
  const skills = new Map(found.sightings.map((sighting) => [locationOf(sighting), sighting.real]));
  // No agent loads these, and a rule says why.
  for (const folder of found.misnamed) skills.set(shown(machine, folder), folder);
  const made = new Map<LibraryPath, object>([[CONFIG_FILE, CONFIG]]);
  const plugins = found.plugins.map(({ folder, manifest }): Mount => {
    const location = pluginLocation(machine, folder);
    if (manifest) made.set(`${location}/${MANIFEST}`, manifest);
    // A plugin's folder may hold skills and other plugins that it does not load.
    const isForeign = (at: LibraryPath) =>
      isSkillFile(at) ||
      /\/skills\/[^/]+\.md$/.test(at) ||
      (/\/(plugin|marketplace)\.json$/.test(at) && at !== `${location}/${MANIFEST}`);
    return {
      location,
      folder,
      takes: (at) => !isForeign(at) && !ancestorsOf(at).some((above) => skills.has(above)),
    };
  });
  const broken = [...found.brokenLinks].map((path): SkippedEntry => ({
    path: shown(machine, path),
    reason: 'link-broken',
  }));
  return mountedSource(
    [...plugins, ...Array.from(skills, ([location, folder]) => ({ location, folder }))],
    made,
    broken,
  );
}

/** Claude Code and Codex stand for the two folders that most agents read. Any other agent counts once it has a folder of its own. */
function agentsInUse({ home, upwards }: Machine): Agent[] {
  const usual: Agent[] = ['claude-code', 'codex'];
  const signsOf = (agent: Agent) => [
    ...rowOf(agent).folders.project.flatMap((folder) => upwards.map((top) => join(top, folder))),
    ...rowOf(agent).folders.user.map((pattern) => dirname(userFolder(home, pattern))),
  ];
  const signs = AGENTS.flatMap(signsOf);
  const isOwn = (sign: string) => signs.indexOf(sign) === signs.lastIndexOf(sign);
  return AGENTS.filter(
    (agent) => usual.includes(agent) || signsOf(agent).some((sign) => isOwn(sign) && existsSync(sign)),
  );
}
