import { SkillsiteError } from '../../model/errors.ts';
import { closest } from '../../model/text.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { INSTALL_FILE, takesAll, type Choice } from '../files/choices.ts';
import { asLocked, planChoice, type PlannedSource } from '../plan/plan-choice.ts';
import { lockedFor, remediesOf, requireInstalled, type Project } from '../project.ts';
import { findChoice, type Request } from './request.ts';

const bareName = (typed: string) => typed.slice(typed.lastIndexOf(':') + 1);

/** Plans to remove skills, collections, plugins or agents, from one source or from any; or else a whole source. */
export async function planRemoval(
  fetcher: Fetcher,
  project: Project,
  typed: Request,
): Promise<PlannedSource[]> {
  requireInstalled(project);
  const named = typed.source === undefined ? undefined : findChoice(project, typed.source);
  const request = named || !typed.source ? typed : { ...typed, skills: [typed.source, ...typed.skills] };
  const { skills, collections, plugins, agents } = request;
  const isWholeSource = [...skills, ...collections, ...plugins, ...agents].length === 0;
  if (isWholeSource && !named)
    throw new SkillsiteError(
      '--remove needs to know what to remove.',
      `Name skills or a source, as in \`${remediesOf(project).remove} deploy\`.`,
    );
  if (agents.length > 0 && [...skills, ...collections, ...plugins].length > 0)
    throw new SkillsiteError(
      'All the agents of a source get the same skills.',
      'Remove either an agent or skills.',
    );

  const choices = named ? [named] : project.choices;
  const installed = (choice: Choice) => [
    ...choice.skills,
    ...(lockedFor(project, choice)?.skills.map(({ name }) => name) ?? []),
  ];
  requireKnown(
    'skill or source',
    skills,
    choices.flatMap((choice) => [...installed(choice), ...choice.skills.map(bareName)]),
  );
  for (const key of ['collections', 'plugins', 'agents'] as const)
    requireKnown(
      key.slice(0, -1),
      request[key],
      choices.flatMap((choice) => choice[key]),
    );

  const planned = [];
  for (const before of choices) {
    const gone = installed(before)
      .map(bareName)
      .filter((name) => skills.map(bareName).includes(name));
    const choice = without(before, request, gone);
    const locked = lockedFor(project, before);
    const task = { choice, address: before.source, locked, removal: true };
    const losesSet =
      choice.collections.length + choice.plugins.length < before.collections.length + before.plugins.length;
    if (isWholeSource || choice.agents.length === 0 || (takesAll(choice) && !takesAll(before)))
      planned.push(asLocked(task));
    else if (gone.length === 0 && !losesSet && choice.agents.length === before.agents.length) continue;
    // Only the source knows which skills a set or a link brought.
    else if (!locked || losesSet) planned.push(await planChoice(fetcher, task));
    else {
      const kept = locked.skills.filter(({ name }) => !gone.includes(name));
      planned.push(asLocked(task, { ...locked, choice, skills: kept }));
    }
  }
  return planned;
}

function without(choice: Choice, request: Request, gone: string[]): Choice {
  const mayReturn =
    choice.withLinks || takesAll(choice) || choice.collections.length + choice.plugins.length > 0;
  return {
    ...choice,
    skills: choice.skills.filter((name) => !gone.includes(bareName(name))),
    collections: choice.collections.filter((name) => !request.collections.includes(name)),
    plugins: choice.plugins.filter((name) => !request.plugins.includes(name)),
    agents: choice.agents.filter((name) => !request.agents.includes(name)),
    except: mayReturn ? [...choice.except, ...gone] : choice.except,
  };
}

function requireKnown(what: string, names: string[], known: string[]): void {
  const name = names.find((each) => !known.includes(each));
  if (name === undefined) return;
  const meant = closest(name, known);
  throw new SkillsiteError(
    `skillsite has installed no ${what} "${withoutCredentials(name)}" here.`,
    meant ? `Did you mean "${meant}"?` : `${INSTALL_FILE} and its lock list what it has installed.`,
  );
}
