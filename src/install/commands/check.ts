import type { Drift } from '../../pins/drift.ts';
import { isInterrupted } from '../../sources/store/transaction.ts';
import type { Scope } from '../agents.ts';
import { INSTALL_FILE, isSameChoice } from '../files/choices.ts';
import { driftAt, placesOf } from '../on-disk.ts';
import { layoutOf, lockedFor, readProject, requireInstalled } from '../project.ts';

const DRIFT: Record<Drift['kind'], string> = {
  edited: 'was edited',
  mode: 'has another executable bit than the lock records',
  missing: 'is missing',
  added: 'is not in the lock',
  link: 'is a link, or is not what the lock records there',
};

/** Every way in which the install file, the lock and the installed skills disagree. Uses no network. */
export async function check(scope: Scope): Promise<{ skills: number; differences: string[] }> {
  if (isInterrupted(scope.root, layoutOf(scope)))
    return { skills: 0, differences: ['An earlier install command was interrupted.'] };
  const project = await readProject(scope);
  requireInstalled(project);
  const { choices, lock } = project;
  const unlocked = choices.filter((choice) => {
    const locked = lockedFor(project, choice);
    return !locked || !isSameChoice(locked.choice, choice);
  });
  const dropped = lock.filter(({ choice }) => !choices.some(({ source }) => source === choice.source));
  const drift = [...placesOf(project, lock)].flatMap(([location, { skill }]) =>
    driftAt(project, location, skill),
  );
  return {
    skills: lock.reduce((sum, { skills }) => sum + skills.length, 0),
    differences: [
      ...(project.installFile ? [] : [`${INSTALL_FILE} is missing.`]),
      ...unlocked.map(
        ({ source }) => `${INSTALL_FILE} asks ${source} for something other than the lock records.`,
      ),
      ...dropped.map(({ choice }) => `${choice.source} is in the lock, but no longer in ${INSTALL_FILE}.`),
      ...drift.map(({ location, kind }) => `${location} ${DRIFT[kind]}.`),
    ],
  };
}
