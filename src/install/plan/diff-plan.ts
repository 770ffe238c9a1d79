import { diffLibraries } from '../../diff/diff-libraries.ts';
import type { LibraryDiff } from '../../diff/library-diff.ts';
import { memorySource } from '../../files/memory-source.ts';
import { loadLibrary } from '../../library/load-library.ts';
import type { Files } from '../../model/memory-files.ts';
import type { Retirement } from '../../model/retired.ts';
import { identical } from '../../pins/fingerprint.ts';
import type { Fetcher } from '../../sources/fetch/fetcher.ts';
import { filesOf } from '../../sources/store/changes.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { sourceName } from '../files/choices.ts';
import type { InstalledSkill, InstalledSource } from '../files/install-lock.ts';
import { survey } from '../on-disk.ts';
import type { Project } from '../project.ts';
import { lockedFiles } from './locked-files.ts';
import type { PlannedSource } from './plan-choice.ts';

/** What changes in meaning and capability from the skills in the lock to the planned ones. */
export async function diffPlan(
  fetcher: Fetcher,
  project: Project,
  planned: PlannedSource[],
): Promise<LibraryDiff> {
  const [before, after] = [new Map<string, Files>(), new Map<string, Files>()];
  const retired: Retirement[] = [];
  const entries = planned.flatMap(({ entry }) => entry ?? []);
  for (const { task, entry, fetched, successors, adopted } of planned) {
    const { address, locked, choice } = task;
    const skillsIn = (lock: InstalledSource[]) =>
      lock.flatMap((each) => (sourceName(each.choice) === sourceName(choice) ? each.skills : []));
    const [earlier, later] = [skillsIn(project.lock), skillsIn(entries)];
    // The unchanged skills show the diff which lines are a template, and so no sign of a rename.
    const fresh = new Set(notAmong(entry?.skills ?? [], earlier).map(({ name }) => name));
    for (const [name, files] of fetched) {
      after.set(`skills/${name}`, files);
      if (!fresh.has(name)) before.set(`skills/${name}`, files);
    }
    for (const [name, [copy]] of adopted ?? [])
      if (copy && fetched.has(name))
        before.set(`skills/${name}`, survey(project, copy.location, copy.files).files);
    if (!locked) continue;

    const changed = notAmong(locked.skills, later);
    const found = await lockedFiles(fetcher, project, { address, locked }, changed).catch(
      (error: unknown) => {
        // History may have been rewritten, and an update is the way out of that.
        if (!(error instanceof SkillsiteError)) throw error;
      },
    );
    for (const { name } of changed) {
      const files = found?.get(name);
      if (successors.has(name)) retired.push({ name, replacedBy: successors.get(name) });
      if (files) before.set(`skills/${name}`, files);
      else
        fetcher.tell(
          `warning: The locked version of "${name}" cannot be found, so the report does not compare with it.`,
        );
    }
  }
  const load = (skills: Map<string, Files>) =>
    loadLibrary(memorySource('installed', filesOf(skills)), { allowEmpty: true, lazy: true });
  return diffLibraries(await load(before), { ...(await load(after)), retired });
}

function notAmong(skills: InstalledSkill[], others: InstalledSkill[]): InstalledSkill[] {
  const byName = new Map(others.map(({ name, files }) => [name, files]));
  return skills.filter(({ name, files }) => !identical(files, byName.get(name) ?? []));
}
