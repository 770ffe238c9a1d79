import { SkillsiteError } from '../../model/errors.ts';
import { closest } from '../../model/text.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { readPasted, splitPage } from '../../sources/pin/pasted-page.ts';
import { INSTALL_FILE, sourceName, takesAll, takesTheSame, type Choice } from '../files/choices.ts';
import type { InstalledSkill } from '../files/install-lock.ts';
import { asLocked, planChoice, type PlannedSource } from '../plan/plan-choice.ts';
import { lockedFor, remediesOf, requireInstalled, type Project } from '../project.ts';
import { findChoices, type Request } from './request.ts';

const bareName = (typed: string) => typed.slice(typed.lastIndexOf(':') + 1);

/** Plans to remove skills, collections, plugins or agents, from one source or from any; or else a whole source. */
export async function planRemoval(
  fetcher: Fetcher,
  project: Project,
  typed: Request,
): Promise<PlannedSource[]> {
  requireInstalled(project);
  const page =
    splitPage(typed.source ?? '') && (await readPasted(fetcher, { ...typed, address: typed.source ?? '' }));
  const { address = typed.source, path = typed.path } = page ?? {};
  const named = address === undefined ? [] : findChoices(project, address, path);
  const request =
    named.length > 0 || !typed.source ? typed : { ...typed, skills: [typed.source, ...typed.skills] };
  const { skills, collections, plugins, agents } = request;
  const isWholeSource = [...skills, ...collections, ...plugins, ...agents].length === 0;
  if (isWholeSource && named.length === 0)
    throw new SkillsiteError(
      '--remove needs to know what to remove.',
      `Name skills or a source, as in \`${remediesOf(project).remove} deploy\`.`,
    );

  const choices = named.length > 0 ? named : project.choices;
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

  const rests = new Map(
    choices.map((choice) => [choice, isWholeSource ? [] : restOf(choice, request, installed(choice))]),
  );
  const touched = new Set(choices.filter((choice) => rests.get(choice)?.[0] !== choice).map(sourceName));
  const planned = [];
  for (const before of choices.filter((choice) => touched.has(sourceName(choice)))) {
    const locked = lockedFor(project, before);
    const task = { choice: before, address: before.source, locked, removal: true };
    planned.push(asLocked(task));
    for (const choice of rests.get(before) ?? []) {
      const kept = locked && takesTheSame(locked.choice, before) && keptOf(locked.skills, before, choice);
      // A library of which nothing is wanted goes, or its branch would be followed for ever.
      if (kept && kept.length === 0 && takesAll(choice)) continue;
      planned.push(
        kept
          ? asLocked({ ...task, choice }, { ...locked, choice, skills: kept })
          : await planChoice(fetcher, { ...task, choice }),
      );
    }
  }
  return planned;
}

const setsOf = ({ collections, plugins }: Pick<Choice, 'collections' | 'plugins'>) =>
  collections.length + plugins.length;

/** What stays of a choice. Skills that only some of its agents lose go on as a second choice, for the others. */
function restOf(before: Choice, request: Request, installed: string[]): Choice[] {
  const others = before.agents.filter((agent) => !request.agents.includes(agent));
  if (request.agents.length > 0 && others.length === before.agents.length) return [before];
  if (request.skills.length + setsOf(request) === 0)
    return others.length > 0 ? [{ ...before, agents: others }] : [];

  const gone = [...new Set(installed.map(bareName))].filter((name) =>
    request.skills.map(bareName).includes(name),
  );
  const mayReturn = before.withLinks || takesAll(before) || setsOf(before) > 0;
  const part = (goes: boolean) => ({
    collections: before.collections.filter((name) => request.collections.includes(name) === goes),
    plugins: before.plugins.filter((name) => request.plugins.includes(name) === goes),
  });
  if (gone.length + setsOf(part(true)) === 0) return [before];
  const rest = {
    ...before,
    ...part(false),
    skills: before.skills.filter((name) => !gone.includes(bareName(name))),
    except: mayReturn ? [...before.except, ...gone] : before.except,
  };
  const skills = gone.map((name) => before.skills.find((typed) => bareName(typed) === name) ?? name);
  const forOthers = { ...before, ...part(true), skills, withLinks: false, agents: others };
  return [
    ...(takesAll(rest) && !takesAll(before) ? [] : [rest]),
    ...(request.agents.length > 0 && others.length > 0 ? [forOthers] : []),
  ];
}

/** The locked skills that a smaller choice keeps. Undefined where only the source knows which skills a set brought. */
function keptOf(skills: InstalledSkill[], before: Choice, choice: Choice): InstalledSkill[] | undefined {
  const names = (list: string[]) => new Set(list.map(bareName));
  const [named, excepted] = [names(choice.skills), names(choice.except)];
  if (setsOf(choice) === 0 && !takesAll(choice) && !choice.withLinks)
    return skills.filter(({ name }) => named.has(name));
  if (setsOf(choice) !== setsOf(before) || (choice.agents !== before.agents && !takesTheSame(before, choice)))
    return undefined;
  return skills.filter(({ name }) => named.has(name) || !excepted.has(name));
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
