import { homedir } from 'node:os';
import { posix } from 'node:path';
import { userFolder } from '../../install/agents.ts';
import { costFor, isLoadedBy, loadedAmong, type InstalledSkill } from '../../installed/installed-skills.ts';
import type { Installed } from '../../installed/read-installed.ts';
import { rowOf, type Agent } from '../../model/agents.ts';
import type { Skill } from '../../model/skill.ts';
import { formatCount, plural, printable } from '../../model/text.ts';
import { catalogOf, promptCatalog } from '../../publish/catalog.ts';
import { colorsFor, print, printJson, tell } from '../output.ts';
import { summarise } from '../summarise.ts';

const INSTALLERS = { skillsite: 'skillsite', skills: 'the skills client', 'claude-code': 'Claude Code' };

const winnerOf = (fate: unknown) => (typeof fate === 'object' ? (fate as InstalledSkill) : undefined);
const labelsOf = (agents: Agent[]) => agents.map((agent) => rowOf(agent).label).join(', ');

export function printInstalled(
  installed: Installed,
  wanted: Skill[],
  format: 'text' | 'json' | 'prompt',
): void {
  const chosen = new Set(wanted);
  const skills = installed.skills.filter(({ skill }) => chosen.has(skill));
  if (format === 'json') return printJson(installedJson(installed, skills));
  if (format === 'prompt')
    return print(
      printable(promptCatalog(loadedAmong(skills), ({ entry }) => userFolder(homedir(), entry.location))),
    );
  print(installedText(installed, skills));
  tell(
    `${plural(skills.length, 'skill')}. Slash commands, built-in skills and the plugins of agents other than Claude Code are not counted.`,
  );
}

function installedJson(
  { library, skills: all, agents, brokenLinks, unread }: Installed,
  skills: InstalledSkill[],
) {
  const catalog = catalogOf(
    library,
    skills.map(({ skill }) => skill),
  );
  return {
    ...catalog,
    skills: skills.map((each, index) => ({
      ...catalog.skills[index],
      path: each.path,
      plugins: each.plugin ? [each.plugin] : [],
      agents: [...each.fates.keys()].filter((agent) => isLoadedBy(each, agent)),
      scope: each.scope,
      // Agents differ on which skill wins, so this speaks for the first that reads the folder, which is the folder's owner.
      shadowedBy: winnerOf([...each.fates.values()][0])?.path ?? null,
      installedBy: each.installer?.by ?? null,
      installedFrom: each.installer?.from ?? null,
      paths: each.paths,
    })),
    agents: agents.map((name) => {
      const { tokens, budget } = costFor(name, all);
      return {
        name,
        skills: all.filter((each) => isLoadedBy(each, name)).length,
        tokens,
        budget: budget?.limit ?? null,
      };
    }),
    brokenLinks,
    unread,
  };
}

/** The skills by where they lie, then what is not loaded, then a line for each agent. */
function installedText(installed: Installed, skills: InstalledSkill[]): string {
  const { bold, dim, yellow } = colorsFor(process.stdout);
  const { agents, brokenLinks, misnamed, absentPlugins } = installed;
  const groups = new Map<string, string[]>();
  for (const each of byScope(skills)) {
    const readers = agents.filter((agent) => each.fates.has(agent));
    const heading = `${bold(printable(originOf(each)))} ${dim(`(${labelsOf(readers.length > 0 ? readers : [...each.fates.keys()])})`)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), each.skill.name]);
  }
  const problems = [
    ...skills.flatMap((each) => troublesOf(each, agents)),
    ...brokenLinks.map((location) => `${location} is a link that leads nowhere.`),
    ...misnamed.map((location) => `${location} is not loaded, since its file is not named exactly SKILL.md.`),
    ...absentPlugins.map(
      (id) => `The plugin ${id} is switched on, but is not installed or not in its marketplace.`,
    ),
  ];
  const sections = [
    [...groups].map(([heading, names]) => `${heading}\n${wrapped(names)}`),
    problems.map((line) => yellow(printable(line))),
    agents.map((agent) => `${bold(rowOf(agent).label)} ${printable(summaryOf(agent, installed))}`),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}

const byScope = (skills: InstalledSkill[]) =>
  ['project', 'user', 'plugin'].flatMap((wanted) => skills.filter(({ scope }) => scope === wanted));

function originOf({ paths, plugin, installer }: InstalledSkill): string {
  if (plugin) return `The plugin ${installer?.from ?? plugin}`;
  const folders = [...new Set(paths.map((path) => posix.dirname(path)))].join(' and ');
  return installer ? `${folders}, by ${INSTALLERS[installer.by]} from ${installer.from}` : folders;
}

function troublesOf({ skill, routes, fates }: InstalledSkill, agents: Agent[]): string[] {
  const troubles = new Map<string, Agent[]>();
  for (const agent of agents) {
    const winner = winnerOf(fates.get(agent));
    if (!winner && fates.get(agent) !== 'off') continue;
    const by = `${winner?.skill === skill ? 'an identical copy at ' : ''}${winner?.routes.get(agent)}`;
    const trouble = `${routes.get(agent)} is ${winner ? `shadowed by ${by}` : 'switched off'}`;
    troubles.set(trouble, [...(troubles.get(trouble) ?? []), agent]);
  }
  return [...troubles].map(([trouble, some]) => `${trouble} for ${labelsOf(some)}.`);
}

function summaryOf(agent: Agent, { skills }: Installed): string {
  const { tokens, budget } = costFor(agent, skills);
  const loaded = skills.filter((each) => isLoadedBy(each, agent));
  const reached = new Set(skills.filter(({ fates }) => fates.has(agent)).map(({ skill }) => skill.name));
  const unseen = skills.filter(({ skill }) => !reached.has(skill.name));
  const loose = [...new Set(unseen.flatMap(({ name, plugin }) => (plugin ? [] : [name])))];
  const inPlugins = unseen.filter(({ plugin }) => plugin).length;
  const blind = [
    loose.length > 0 && summarise(loose),
    inPlugins > 0 && `${plural(inPlugins, 'skill')} of Claude Code's plugins`,
  ].filter(Boolean);
  const cost = budget
    ? `${formatCount(tokens)} of its budget of ${formatCount(budget.limit)} tokens${tokens > budget.limit ? ', which is over' : ''}`
    : plural(tokens, 'token');
  return `loads ${plural(loaded.length, 'skill')}, for about ${cost}.${blind.length > 0 ? `\n  It cannot see ${blind.join(', or ')}.` : ''}`;
}

function wrapped(names: string[]): string {
  const width = process.stdout.columns || 100;
  const lines: string[] = [];
  for (const name of names.map(printable)) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + name.length + 3 <= width)
      lines[lines.length - 1] = `${line}, ${name}`;
    else lines.push(`  ${name.replace(/^:/, '\\u003a')}`);
  }
  return lines.join(',\n');
}
