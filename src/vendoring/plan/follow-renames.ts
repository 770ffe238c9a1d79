import type { Retirement } from '../../model/retired.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { fateOf } from '../../sources/choose/retired-names.ts';
import type { Workspace } from '../workspace.ts';
import { skillFinder } from '../../sources/choose/names.ts';

export interface Renames {
  /** The source's skills, with successors in place of the retired ones. */
  skills: string[];
  /** From each successor that is new here to the skill that it replaces. */
  formerNames: Map<string, string>;
  /** The skills that were dropped, each with its last successor. */
  dropped: Retirement[];
}

/** What the source's retired names, at its pin, make of the skills that are taken from it. */
export async function followRenames(workspace: Workspace, source: PinnedSource): Promise<Renames> {
  const unchanged = { skills: source.skills, formerNames: new Map<string, string>(), dropped: [] };
  if (source.skills.length === 0) return unchanged;
  const snapshot = await snapshotAt(workspace, source);
  const skillsCalled = skillFinder(await snapshot.skillsUnder(source.path));
  const isSkill = (name: string) => skillsCalled(name).length > 0;
  const gone = source.skills.filter((name) => !isSkill(name));
  if (gone.length === 0) return unchanged;

  const { retired = [] } =
    (await snapshot.library?.(source.path)) ?? (await snapshot.libraryIndex?.())?.contents ?? {};
  const taken = new Set(workspace.sources.flatMap(({ skills }) => skills));
  const [skills, formerNames] = [new Set(source.skills), new Map<string, string>()];
  const dropped: Retirement[] = [];
  for (const name of gone) {
    const fate = fateOf(name, { retired, isSkill }, workspace.remedies.remove);
    if (!fate) continue;
    const { successor } = fate;
    workspace.tell(fate.news);
    skills.delete(name);
    dropped.push({ name, replacedBy: successor });
    if (successor === undefined || taken.has(successor) || skills.has(successor)) continue;
    skills.add(successor);
    formerNames.set(successor, name);
  }
  return { skills: [...skills], formerNames, dropped };
}
