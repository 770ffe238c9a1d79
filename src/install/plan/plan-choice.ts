import pMap from 'p-map';
import { SkillsiteError } from '../../model/errors.ts';
import type { Files } from '../../model/memory-files.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { readsAtOnce } from '../../sources/fetch/download.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { trackOf } from '../../sources/pin/pin-source.ts';
import { takesTheSame, type Choice } from '../files/choices.ts';
import type { InstalledSkill, InstalledSource } from '../files/install-lock.ts';
import type { Written } from '../files/receipt.ts';
import { latestOffer, offerAt } from '../../sources/choose/open-offer.ts';
import { followChoice } from './follow-choice.ts';
import { selectSkills } from './select.ts';

/** What one run is to do with one source. */
export interface Task {
  choice: Choice;
  /** The source as it was typed, which may hold a login. */
  address: string;
  locked?: InstalledSource;
  /** The choice is a further one from a source, so `locked` gives only its pin. */
  isNew?: boolean;
  update?: boolean;
  /** The skills that stay are left as they are, edited or not. */
  removal?: boolean;
  /** Names that were typed although the choice is the whole library. They are only checked. */
  covered?: Choice;
}

export interface PlannedSource {
  task: Task;
  /** Its new entry in the lock. Undefined when nothing of it stays. */
  entry?: InstalledSource;
  /** The skills that were read from the source, by name. */
  fetched: Map<string, Files>;
  successors: Map<string, string | undefined>;
  news: string[];
  /** The `skills` client's skills that it takes over, by name, each with its copies as that client wrote them. */
  adopted?: Map<string, Written[]>;
}

/** Works out which skills a choice stands for. A choice that the lock already answers needs no source. */
export async function planChoice(fetcher: Fetcher, task: Task): Promise<PlannedSource> {
  const { address, locked } = task;
  const { ref, path } = task.choice;
  const moves = !locked || task.update || ref !== locked.choice.ref;
  if (!moves && !task.covered && takesTheSame(locked.choice, task.choice))
    return asLocked(task, { ...locked, choice: task.choice });

  const offer = moves
    ? await latestOffer(fetcher, address, { ref, path, kind: locked?.kind })
    : { ...(await offerAt(fetcher, address, { ...locked, path })), kind: locked.kind };
  for (const warning of offer.warnings) fetcher.tell(`warning: ${task.choice.source}: ${warning}`);
  const asking = { remove: fetcher.remedies.remove, recorded: locked?.choice };
  if (task.covered) followChoice(offer, task.covered, [], asking);
  // A commit is where to start, and leaves the branch or tag to follow as it was.
  const wanted = { ...task.choice, ref: ref && (trackOf(ref, offer.pin) ?? locked?.choice.ref) };
  const installed = locked && !task.isNew ? locked.skills.map(({ name }) => name) : [];
  const { choice, successors, news } = followChoice(offer, wanted, installed, asking);
  const selected = choice ? selectSkills(offer, choice, asking) : [];
  if ((!locked || task.isNew) && selected.length === 0)
    throw new SkillsiteError(
      [...news, `Nothing is left to install from ${wanted.source}.`].join('\n'),
      'Choose other skills.',
    );

  const fetched = new Map<string, Files>();
  const skills = await pMap(
    selected,
    async ({ name, read }) => {
      const { files, warnings } = await read();
      for (const warning of warnings) fetcher.tell(`warning: ${name}: ${warning}`);
      fetched.set(name, files);
      return { name, files: fingerprints(files) };
    },
    { concurrency: readsAtOnce(offer.kind) },
  );
  if (!moves && offer.pin !== locked.pin) requireUnchanged(fetcher, locked, skills, offer.skills);
  return {
    task,
    entry: choice && { choice, kind: offer.kind, pin: offer.pin, skills },
    fetched,
    successors,
    news,
  };
}

export function asLocked(task: Task, entry?: InstalledSource): PlannedSource {
  return { task, entry, fetched: new Map(), successors: new Map(), news: [] };
}

/** Only --update may change a skill that is installed. */
function requireUnchanged(
  fetcher: Fetcher,
  locked: InstalledSource,
  chosen: InstalledSkill[],
  offered: { name: string }[],
): void {
  const changed = locked.skills.find(({ name, files }) => {
    const now = chosen.find((skill) => skill.name === name);
    return now ? !identical(now.files, files) : !offered.some((skill) => skill.name === name);
  });
  if (changed) throw notAsLocked(fetcher, locked, changed.name);
}

export function notAsLocked(
  { remedies }: Fetcher,
  { choice, kind }: InstalledSource,
  name: string,
): SkillsiteError {
  return new SkillsiteError(
    `${choice.source} does not offer "${name}" as the lock records it, so nothing was changed.`,
    `${kind === 'git' ? 'The lock may have been edited or badly merged' : 'It has changed, and keeps no old versions'}. Review what it offers now with \`${remedies.review}\`.`,
  );
}
