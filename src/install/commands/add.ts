import { existsSync } from 'node:fs';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { requireRefName } from '../../git/fork-point.ts';
import { isLocalPath, storedAddress } from '../../sources/fetch/address.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { DEFAULT_AGENTS } from '../agents.ts';
import { INSTALL_FILE, takesAll, type Choice } from '../files/choices.ts';
import { asLocked, planChoice, type PlannedSource, type Task } from '../plan/plan-choice.ts';
import { commandFor, lockedFor, requireInstalled, type Project } from '../project.ts';
import { findChoice, type Request } from './request.ts';
import { readPasted } from '../../sources/pin/pasted-page.ts';

/** Plans to add to one source's choice or update it; with no source, to restore or update them all. */
export async function planInstall(
  fetcher: Fetcher,
  project: Project,
  request: Request,
): Promise<PlannedSource[]> {
  if (request.ref !== undefined) requireRefName(request.ref);
  if (request.source !== undefined) {
    const { address, ref, path } = await readPasted(fetcher, { address: request.source, ref: request.ref });
    if (path !== undefined)
      throw new SkillsiteError(
        `That is the page of the folder ${path}.`,
        `Run \`${commandFor(project)} ${withoutCredentials(address)} <skills> --ref ${ref}\`.`,
      );
    return [await planChoice(fetcher, taskFor(fetcher, project, { ...request, ref }, address))];
  }

  requireInstalled(project);
  const isForOne = request.ref !== undefined || request.collections.length + request.plugins.length > 0;
  if (isForOne && project.choices.length !== 1)
    throw new SkillsiteError(
      '--ref, --collection and --plugin are for one source.',
      `Name it: \`${commandFor(project)} <source> …\`.`,
    );
  const planned = project.lock
    .filter(({ choice }) => !project.choices.some(({ source }) => source === choice.source))
    .map((locked) => asLocked({ choice: locked.choice, address: locked.choice.source, locked }));
  for (const choice of project.choices)
    planned.push(await planChoice(fetcher, extended(project, choice, request, choice.source)));
  return planned;
}

function taskFor({ tell }: Fetcher, project: Project, request: Request, given: string): Task {
  const typed =
    !isLocalPath(given) && existsSync(given) && !given.includes('/') ? `./${given}` : given.trim();
  const address = storedAddress(project.root, typed);
  const source = withoutCredentials(address);
  const { skills, collections, plugins, agents, withLinks, ref, update } = request;
  const recorded = findChoice(project, typed);
  if (recorded) {
    // The source alone asks for all of it. With an option, it only says which source is meant.
    const isBare =
      [...skills, ...collections, ...plugins, ...agents].length === 0 &&
      !withLinks &&
      !ref &&
      !update &&
      source === address;
    const choice = isBare ? { ...recorded, skills, collections, plugins } : recorded;
    return extended(project, choice, request, source === address ? recorded.source : address);
  }
  if (source !== address)
    tell(
      `warning: The login or query in the address is not saved in ${INSTALL_FILE}. Type it again for later fetches, or give it to git's credential helper.`,
    );
  const choice = {
    source,
    ref,
    skills,
    collections,
    plugins,
    except: [],
    withLinks,
    agents: agents.length > 0 ? agents : DEFAULT_AGENTS,
  };
  return { choice, address, update };
}

function extended(project: Project, recorded: Choice, request: Request, address: string): Task {
  const more = (key: 'skills' | 'collections' | 'plugins') =>
    takesAll(recorded) ? [] : [...recorded[key], ...request[key]];
  const choice = {
    ...recorded,
    ref: request.ref ?? recorded.ref,
    skills: more('skills'),
    collections: more('collections'),
    plugins: more('plugins'),
    except: recorded.except.filter((name) => !request.skills.includes(name)),
    withLinks: recorded.withLinks || request.withLinks,
    agents: [...recorded.agents, ...request.agents],
  };
  const { skills, collections, plugins, update } = request;
  const isCovered = takesAll(recorded) && [...skills, ...collections, ...plugins].length > 0;
  const covered = isCovered ? { ...choice, skills, collections, plugins } : undefined;
  return { choice, address, locked: lockedFor(project, recorded), update, covered };
}
