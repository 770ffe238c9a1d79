import type { Files } from '../../files/memory-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { patchFile, skillFolder, sourceFolder, unitOf } from '../../pins/layout.ts';
import { strandedSkills, type LockedFile, type LockedSkill, type LockedSource } from '../../pins/lock.ts';
import { describeSource, type PinnedSource } from '../../pins/manifest.ts';
import { fetchSkills, type FetchedSkill } from '../fetch/fetch-skills.ts';
import { movedOn, snapshotAt } from '../fetch/fetch-source.ts';
import { inParallel } from '../in-parallel.ts';
import { localFiles, localOriginal } from './originals.ts';
import { planSkill } from './plan-skill.ts';
import type { Plan } from './plan.ts';
import type { Workspace } from '../store/workspace.ts';

/** The lock's entry for the source, if it is for this very pin. */
export function lockedAtPin(lock: LockedSource[], source: PinnedSource): LockedSource | undefined {
  const { slug, origin, pin } = describeSource(source);
  return lock.find(
    (locked) =>
      locked.slug === slug && locked.origin === origin && locked.pin === pin && locked.path === source.path,
  );
}

/** The named skills as upstream has them at the pin. Fetches only those that the library cannot supply as `locked` has them. */
export async function originalSkills(
  workspace: Workspace,
  source: PinnedSource,
  locked: LockedSource | undefined,
  names: string[],
): Promise<Map<string, FetchedSkill>> {
  const lockedSkills = new Map(locked?.skills.map((skill) => [skill.name, skill]));
  const skills = new Map<string, FetchedSkill>();
  async function lookLocally(name: string): Promise<void> {
    const skill = lockedSkills.get(name);
    const files = locked && skill && (await localOriginal(workspace, locked.slug, skill));
    if (files) skills.set(name, { from: skill.from, files, warnings: [] });
  }
  await inParallel(names, lookLocally, 64);

  const wanted = names.filter((name) => !skills.has(name));
  for (const [name, skill] of await fetchSkills(workspace, source, wanted)) {
    const { pin } = await snapshotAt(workspace, source);
    if (pin !== source.pin && !identical(fingerprints(skill.files), lockedSkills.get(name)?.files ?? []))
      throw movedOn(source, source.pin, pin);
    skills.set(name, skill);
  }
  return skills;
}

/** Adds what the source needs to the plan, and gives its entry for the lock. Only `repair` touches a skill that upstream has not changed. */
export async function planSource(
  workspace: Workspace,
  plan: Plan,
  source: PinnedSource,
  repair: boolean,
): Promise<LockedSource> {
  const { slug, origin, pin } = describeSource(source);
  const before = workspace.lock.find((locked) => locked.slug === slug);
  const atPin = lockedAtPin(workspace.lock, source);
  const samePin = atPin !== undefined && strandedSkills(atPin).length === 0;
  const drifted = new Set(
    workspace.drift
      .filter(({ kind }) => repair || kind === 'missing')
      .map(({ location }) => unitOf(location)),
  );
  const present = new Set([...workspace.library.files.keys()].map(unitOf));
  const isSound = (unit: string) => !drifted.has(unit) || (!repair && present.has(unit));

  const sound = new Map(
    before?.skills
      .filter(({ name }) => isSound(skillFolder(slug, name)) && isSound(patchFile(slug, name)))
      .map((skill) => [skill.name, skill]),
  );
  const originals = await originalSkills(
    workspace,
    source,
    samePin ? atPin : undefined,
    source.skills.filter((name) => !samePin || !sound.has(name)),
  );
  const skills: LockedSkill[] = [];
  for (const name of source.skills) {
    const [kept, fetched] = [sound.get(name), originals.get(name)];
    if (kept && (!fetched || identical(kept.files, fingerprints(fetched.files))))
      skills.push({ ...kept, from: fetched?.from ?? kept.from });
    else if (fetched)
      skills.push(
        await planSkill(workspace, plan, {
          slug,
          name,
          fetched,
          before: before?.skills.find((skill) => skill.name === name),
        }),
      );
  }

  const sameCover =
    samePin && skills.every(({ name }) => before?.skills.some((skill) => skill.name === name));
  const folder = sourceFolder(slug);
  const lockedLicenses = before?.licenseFiles ?? [];
  const entry = (licenseFiles: LockedFile[]) => ({
    slug,
    origin,
    pin,
    path: source.path,
    licenseFiles,
    skills: skills.map((skill) => ({ ...skill, pin })),
  });
  if (skills.length === 0) return entry([]);
  if (sameCover && lockedLicenses.every(({ path }) => isSound(`${folder}/${path}`)))
    return entry(lockedLicenses);

  const licenses: Files =
    (sameCover && (await localFiles(workspace, folder, lockedLicenses))) ||
    (await (await snapshotAt(workspace, source)).licensesFor(skills.map(({ from }) => from)));
  for (const [path, file] of licenses) {
    if (source.skills.includes(path))
      throw new SkillsiteError(
        `The skill "${path}" has the name of its source's licence file.`,
        'Leave that skill out.',
      );
    const unchanged = identical(
      fingerprints(new Map([[path, file]])),
      lockedLicenses.filter((locked) => locked.path === path),
    );
    if (!unchanged || !isSound(`${folder}/${path}`)) plan.changes.set(`${folder}/${path}`, file);
  }
  return entry(fingerprints(licenses));
}
