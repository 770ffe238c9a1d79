import { InvalidArgumentError, Option, type Command } from 'commander';
import { openCache } from '../cache/open-cache.ts';
import type { Installed } from '../installed/read-installed.ts';
import { agentNamed, AGENTS, type Agent } from '../model/agents.ts';
import type { LibraryOption } from './options.ts';
import { tell } from './output.ts';

export interface InstalledFlags extends LibraryOption {
  installed?: boolean;
  agent?: Agent;
}

export function parseAgent(typed: string): Agent {
  const agent = agentNamed(typed);
  if (!agent) throw new InvalidArgumentError(`The agents are ${AGENTS.join(', ')}.`);
  return agent;
}

/** `conflicts` names the command's options that only a library's own folder can answer. */
export function addInstalledOptions(command: Command, ...conflicts: string[]): Command {
  return command
    .addOption(
      new Option('--installed', 'use the skills that agents load in this folder').conflicts(conflicts),
    )
    .addOption(
      new Option('--agent <name>', 'use only those that this agent loads')
        .argParser(parseAgent)
        .implies({ installed: true })
        .conflicts(conflicts),
    );
}

export async function installedFor(
  { library = '.', agent, cache: enabled }: InstalledFlags & { cache?: boolean },
  lazy = false,
): Promise<Installed> {
  const { readInstalled } = await import('../installed/read-installed.ts');
  const installed = await readInstalled(library, { agent, lazy, cache: openCache(library, { enabled }) });
  for (const location of installed.unread)
    tell(`warning: ${location} cannot be read, so this answer may be incomplete.`);
  return installed;
}
