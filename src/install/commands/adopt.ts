import { posix, resolve } from 'node:path';
import type { Agent } from '../../model/agents.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Files } from '../../model/memory-files.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { fingerprints } from '../../pins/fingerprint.ts';
import { choicesHint } from '../../sources/choose/names.ts';
import type { Offer } from '../../sources/choose/offer.ts';
import { latestOffer, offerAt } from '../../sources/choose/open-offer.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { entryAt } from '../../sources/store/on-disk.ts';
import { agentsByFolder, DEFAULT_AGENTS } from '../agents.ts';
import { choiceSchema, sourceName, type Choice } from '../files/choices.ts';
import { clientFolderName, isRecorded, type ClientSkill } from '../files/client-lock.ts';
import { driftOf, editsIn, survey, type Survey } from '../on-disk.ts';
import { holdsSource, ownedIn } from '../ownership.ts';
import type { PlannedSource, Task } from '../plan/plan-choice.ts';
import { lockedFor, type Project } from '../project.ts';
import { planTasks, taskFor, withTask } from './add.ts';
import { findChoices } from './request.ts';

const FETCHED_KINDS = ['github', 'gitlab', 'git', 'local', 'well-known'];
/** The client counts this file in its hash, but does not copy it. */
const UNCOPIED = /(^|\/)metadata\.json$/;

/** Plans to take over the named skills of the `skills` client, or all. One that cannot be taken stays with the client. */
export async function planAdoption(
  fetcher: Fetcher,
  project: Project,
  names: string[],
  force: boolean,
): Promise<PlannedSource[]> {
  const { location, skills } = project.client;
  const unknown = names.find((name) => !skills.has(clientFolderName(name)));
  if (unknown !== undefined)
    throw new SkillsiteError(
      `${location} has no skill "${unknown}".`,
      choicesHint(unknown, [...skills.keys()]),
    );
  if (skills.size === 0)
    throw new SkillsiteError(
      `There is nothing to adopt: ${location} is missing, or lists no skills.`,
      'Run the command where `npx skills add` was run, with --global if that had it.',
    );

  const offers = new Map<string, Promise<Offer>>();
  function offerFor(choice: Choice, address: string): Promise<Offer> {
    const [key, locked] = [`${sourceName(choice)} ${choice.ref}`, lockedFor(project, choice)];
    const offer =
      offers.get(key) ??
      (locked && locked.choice.ref === choice.ref
        ? offerAt(fetcher, address, { ...locked, path: choice.path })
        : latestOffer(fetcher, address, choice));
    offers.set(key, offer);
    return offer;
  }

  const owned = await ownedIn(project);
  let tasks = project.choices.map((choice) => taskFor(project, choice));
  const adopted = new Map<string, NonNullable<PlannedSource['adopted']>>();
  for (const [name, skill] of skills) {
    if (names.length > 0 && !names.map(clientFolderName).includes(name)) continue;
    try {
      const places = [...agentsByFolder(project)]
        .map(([folder, agent]) => ({ location: `${folder}/${name}`, agent }))
        .filter(({ location }) => entryAt(resolve(project.root, location)));
      const agents = places.length > 0 ? places.map(({ agent }) => agent) : DEFAULT_AGENTS;
      const { task, files } = await findAtSource(project, name, skill, agents, offerFor);
      const source = sourceName(task.choice);
      const copies = places
        .filter(({ location }) => entryAt(resolve(project.root, location))?.isDirectory())
        .map(({ location }) => {
          const found = survey(project, location, fingerprints(files));
          const ours = owned.get(location)?.files;
          const isIntact =
            isUnedited(project, found, skill, files) || (ours && editsIn(project, found, ours).length === 0);
          if (holdsSource(project, [task.choice], location)) throw leave(`${location} is its own source.`);
          if (!isIntact && !force)
            throw leave(
              `${location} differs from what that client installed. Copy any edit somewhere safe, then discard it with --force.`,
            );
          return { location, source, files: isIntact ? fingerprints(found.files) : [] };
        });
      adopted.set(source, new Map([...(adopted.get(source) ?? []), [name, copies]]));
      tasks = withTask(tasks, task);
    } catch (error) {
      if (!(error instanceof SkillsiteError)) throw error;
      fetcher.tell(`warning: "${name}" stays with the \`skills\` client: ${error.message}`);
    }
  }
  if (adopted.size === 0)
    throw new SkillsiteError('No skill could be adopted.', 'The warnings above say why.');
  const planned = await planTasks(
    fetcher,
    tasks.filter(({ choice }) => adopted.has(sourceName(choice))),
  );
  return planned.map((each) => ({ ...each, adopted: adopted.get(sourceName(each.task.choice)) }));
}

const leave = (reason: string) => new SkillsiteError(reason, '');

/** The choice that gives this skill: from the source's library if that has it, or else from the skill's own folder. */
async function findAtSource(
  project: Project,
  name: string,
  { source, sourceType = '', sourceUrl, sourceBaseUrl, ref, skillPath }: ClientSkill,
  agents: Agent[],
  offerFor: (choice: Choice, address: string) => Promise<Offer>,
): Promise<{ task: Task; files: Files }> {
  if (!FETCHED_KINDS.includes(sourceType)) throw leave(`Its source is of the kind "${sourceType}".`);
  const address = sourceType === 'github' ? source : (sourceBaseUrl ?? sourceUrl ?? source);
  const [recorded] = findChoices(project, address.startsWith('.') ? resolve(project.root, address) : address);
  const folder = skillPath && sourceType !== 'well-known' ? posix.dirname(skillPath) : undefined;
  for (const path of new Set([undefined, folder])) {
    const fields = {
      source: recorded?.source ?? withoutCredentials(address),
      path,
      ref,
      skills: [name],
      agents,
    };
    const choice = choiceSchema.safeParse(fields).data;
    if (!choice) throw leave('Its entry in the lock is not valid.');
    const offer = await offerFor(choice, address).catch((error: unknown) => {
      if (path === folder || !(error instanceof SkillsiteError)) throw error;
    });
    const [skill, other] = offer?.skills.filter((each) => each.name === name) ?? [];
    const rival = project.lock.find((entry) => entry.skills.some((each) => each.name === name))?.choice;
    if (!skill || other || (path !== folder && skill.from !== folder)) continue;
    if (rival && sourceName(rival) !== sourceName(choice))
      throw leave(`skillsite installs a skill of that name from ${sourceName(rival)}.`);
    return { task: { ...taskFor(project, choice), address }, files: (await skill.read()).files };
  }
  throw leave(`${withoutCredentials(address)} publishes no skill of that name.`);
}

function isUnedited(project: Project, found: Survey, skill: ClientSkill, offered: Files): boolean {
  const uncopied = [...offered].filter(([path]) => UNCOPIED.test(path));
  // The client also drops the executable bits of what it takes from a site.
  const drift = driftOf(project, found, fingerprints(offered)).filter(
    ({ kind, location }) => kind !== 'mode' && !(kind === 'missing' && UNCOPIED.test(location)),
  );
  return (
    drift.length === 0 ||
    isRecorded(skill, found.files) ||
    isRecorded(skill, new Map([...uncopied, ...found.files]))
  );
}
