import { followRetired, type Retirement } from '../../model/retired.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { skillFinder } from '../../sources/choose/names.ts';
import { fateOf } from '../../sources/choose/retired-names.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';

export interface Renames extends Pick<PinnedSource, 'skills' | 'except'> {
  /** From each successor that is new here to the skill that it replaces. */
  formerNames: Map<string, string>;
  /** The skills that were dropped, each with its last successor. */
  dropped: Retirement[];
}

/** The source's skills and exceptions, with successors in place of the names that it has retired at its pin. */
export async function followRenames(workspace: Workspace, source: PinnedSource): Promise<Renames> {
  const { skills: named, except, follow } = source;
  const locked = workspace.lock.find(({ slug }) => follow && slug === source.slug)?.skills ?? [];
  const taken = new Set([...named, ...locked.flatMap(({ name, plugin }) => (plugin ? [] : name))]);
  const renames: Renames = { skills: named, except, formerNames: new Map(), dropped: [] };
  if (taken.size + except.length === 0) return renames;
  const snapshot = await snapshotAt(workspace, source);
  const skillsCalled = skillFinder(await snapshot.skillsUnder(source.path));
  const isSkill = (name: string) => skillsCalled(name).length > 0;
  if ([...taken, ...except].every(isSkill)) return renames;

  const { retired = [] } =
    (await snapshot.library?.(source.path)) ?? (await snapshot.libraryIndex?.())?.contents ?? {};
  for (const name of [...taken]) {
    const fate = fateOf(name, { retired, isSkill }, workspace.remedies.remove);
    if (!fate) continue;
    const { successor } = fate;
    workspace.tell(fate.news);
    renames.skills = renames.skills.filter((other) => other !== name);
    renames.dropped.push({ name, replacedBy: successor });
    if (successor === undefined || taken.has(successor)) continue;
    taken.add(successor);
    if (named.includes(name)) renames.skills.push(successor);
    renames.formerNames.set(successor, name);
  }
  // What was left out stays out under its new name, unless that skill also stands for one that is wanted.
  renames.except = except.map((typed) => {
    const name = typed.slice(typed.lastIndexOf(':') + 1);
    const succession = followRetired(retired, name, isSkill);
    const stays = succession?.kind === 'replaced' && !taken.has(succession.successor);
    return stays ? typed.slice(0, -name.length) + succession.successor : typed;
  });
  return renames;
}
