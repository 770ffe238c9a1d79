import { existsSync } from 'node:fs';
import { requireRefName } from '../../git/fork-point.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { isLocalPath, storedAddress } from '../../sources/fetch/address.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { readPasted } from '../../sources/pin/pasted-page.ts';
import { DEFAULT_AGENTS } from '../agents.ts';
import { hasAgents, INSTALL_FILE, sourceName, takesAll, type Choice } from '../files/choices.ts';
import { asLocked, planChoice, type PlannedSource, type Task } from '../plan/plan-choice.ts';
import { commandFor, lockedFor, requireInstalled, type Project } from '../project.ts';
import { findChoices, type Request } from './request.ts';

/** Plans to add to one source's choices or update them; with no source, to restore or update them all. */
export async function planInstall(
  fetcher: Fetcher,
  project: Project,
  request: Request,
): Promise<PlannedSource[]> {
  if (request.ref !== undefined) requireRefName(request.ref);
  if (request.source !== undefined)
    return planTasks(fetcher, await tasksFor(fetcher, project, request, request.source));

  requireInstalled(project);
  const sources = new Set(project.choices.map(sourceName));
  if (request.path !== undefined || ((request.ref !== undefined || !takesAll(request)) && sources.size !== 1))
    throw new SkillsiteError(
      '--ref, --path, --collection and --plugin are for one source.',
      `Name it: \`${commandFor(project)} <source> …\`.`,
    );
  const dropped = project.lock
    .filter(({ choice }) => !sources.has(sourceName(choice)))
    .map((locked) => asLocked({ choice: locked.choice, address: locked.choice.source, locked }));
  return [...dropped, ...(await planTasks(fetcher, extended(project, project.choices, request)))];
}

export async function planTasks(fetcher: Fetcher, tasks: Task[]): Promise<PlannedSource[]> {
  const planned = [];
  for (const task of tasks) planned.push(await planChoice(fetcher, task));
  return planned;
}

async function tasksFor(fetcher: Fetcher, project: Project, asked: Request, given: string): Promise<Task[]> {
  const isFolder = !isLocalPath(given) && existsSync(given) && !given.includes('/');
  const {
    address: typed,
    ref,
    path,
  } = await readPasted(fetcher, { ...asked, address: isFolder ? `./${given}` : given });
  const request = { ...asked, ref };
  const address = storedAddress(project.root, typed);
  const source = withoutCredentials(address);
  const { skills, collections, plugins, agents, withLinks, update } = request;
  // The source alone asks for all of it. With an option, it only says which source is meant.
  const isBare =
    takesAll(request) && agents.length === 0 && !withLinks && !asked.ref && !update && source === address;
  const recorded = findChoices(project, typed, path).filter(
    (choice) => choice.path === path || (takesAll(request) && !isBare),
  );
  if (recorded.length > 0) {
    const tasks = extended(project, recorded, request).map((task) =>
      source === address ? task : { ...task, address },
    );
    return tasks.map((task, index) =>
      isBare && index === 0 ? { ...task, choice: { ...task.choice, skills, collections, plugins } } : task,
    );
  }
  if (source !== address)
    fetcher.tell(
      `warning: The login or query in the address is not saved in ${INSTALL_FILE}. Type it again for later fetches, or give it to git's credential helper.`,
    );
  const choice = { source, path, ref, skills, collections, plugins, except: [], withLinks };
  return [{ choice: { ...choice, agents: agents.length > 0 ? agents : DEFAULT_AGENTS }, address, update }];
}

export const taskFor = (project: Project, choice: Choice): Task => ({
  choice,
  address: choice.source,
  locked: lockedFor(project, choice),
});

/** Skills that are named go only to the agents that are named with them. Agents alone get all that was chosen. */
function extended(project: Project, recorded: Choice[], request: Request): Task[] {
  const { skills, collections, plugins, agents, withLinks, update } = request;
  const tasks = recorded.map((choice) => ({
    ...taskFor(project, choice),
    choice: { ...choice, ref: request.ref ?? choice.ref },
    update,
  }));
  const [first] = tasks;
  if (first && !takesAll(request)) {
    const choice = { ...first.choice, skills, collections, plugins, except: [], withLinks };
    return withTask(tasks, { ...first, choice: agents.length > 0 ? { ...choice, agents } : choice });
  }
  return tasks.map(({ choice, ...task }) => ({
    ...task,
    choice: { ...choice, withLinks: choice.withLinks || withLinks, agents: [...choice.agents, ...agents] },
  }));
}

/** Adds what `added` names to the choice for the same agents, or to one that has it already, or else as a new choice. */
export function withTask(tasks: Task[], added: Task): Task[] {
  const wanted = added.choice;
  const keys = ['skills', 'collections', 'plugins'] as const;
  const hasAll = (choice: Choice) =>
    wanted.agents.every((agent) => choice.agents.includes(agent)) &&
    !wanted.skills.some((name) => choice.except.includes(name)) &&
    (takesAll(choice) ||
      (!wanted.withLinks && keys.every((key) => wanted[key].every((name) => choice[key].includes(name)))));
  const siblings = tasks.filter(
    ({ choice }) => sourceName(choice) === sourceName(wanted) && choice.ref === wanted.ref,
  );
  const holder =
    siblings.find(({ choice }) => hasAgents(choice, wanted.agents)) ??
    siblings.find(({ choice }) => hasAll(choice));
  if (!holder) return [...tasks, { ...added, isNew: true }];

  const choice = {
    ...holder.choice,
    except: holder.choice.except.filter((name) => !wanted.skills.includes(name)),
    withLinks: holder.choice.withLinks || wanted.withLinks,
  };
  const covered = takesAll(choice) ? wanted : undefined;
  if (!covered) for (const key of keys) choice[key] = [...choice[key], ...wanted[key]];
  return tasks.map((task) => (task === holder ? { ...task, choice, covered } : task));
}
