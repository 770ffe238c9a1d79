import type { Drift } from '../../pins/drift.ts';
import { isInterrupted } from '../../sources/store/transaction.ts';
import type { Scope } from '../agents.ts';
import { INSTALL_FILE, isSameChoice, sourceName, type Choice } from '../files/choices.ts';
import { driftOf, editsIn, placesOf, survey } from '../on-disk.ts';
import { isClients, ownedIn, straysOf } from '../ownership.ts';
import { isSkillPlace, layoutOf, readProject, requireInstalled, type Project } from '../project.ts';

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
  const locked = lock.map(({ choice }) => choice);
  const notAmong = (some: Choice[], others: Choice[]) =>
    some.filter((choice) => !others.some((other) => isSameChoice(choice, other))).map(sourceName);
  const asked = new Set(choices.map(sourceName));
  const unmatched = [...new Set([...notAmong(choices, locked), ...notAmong(locked, choices)])];
  return {
    skills: new Set(
      lock.flatMap(({ choice, skills }) => skills.map(({ name }) => `${sourceName(choice)}/${name}`)),
    ).size,
    differences: [
      ...(project.installFile ? [] : [`${INSTALL_FILE} is missing.`]),
      ...unmatched.map((source) =>
        asked.has(source)
          ? `${INSTALL_FILE} asks ${source} for something other than the lock records.`
          : `${source} is in the lock, but no longer in ${INSTALL_FILE}.`,
      ),
      ...(await differencesOnDisk(project)),
    ],
  };
}

async function differencesOnDisk(project: Project): Promise<string[]> {
  const [places, owned] = [placesOf(project, project.lock), await ownedIn(project)];
  const differences = [...places].flatMap(([location, { skill }]) => {
    const written = owned.get(location);
    const found = survey(project, location, [...skill.files, ...(written?.files ?? [])]);
    const drift = driftOf(project, found, skill.files);
    if (drift.length === 0) return [];
    if (isClients(project, found, written))
      return [`${location} has another version, from the \`skills\` client.`];
    if (
      written &&
      drift.some(({ kind }) => kind !== 'missing') &&
      editsIn(project, found, written.files).length === 0
    )
      return [`${location} is not the version that the lock records.`];
    return drift.map(({ location, kind }) => `${location} ${DRIFT[kind]}.`);
  });
  const dropped = [...owned.keys()].filter(
    (location) => !places.has(location) && isSkillPlace(project, location),
  );
  return [
    ...differences,
    ...dropped.map((location) => `${location} is no longer in the lock.`),
    ...straysOf(project, project.lock, places).map(
      (at) => `${at} has another version, from the \`skills\` client.`,
    ),
  ];
}
