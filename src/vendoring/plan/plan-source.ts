import type { Files } from '../../model/memory-files.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { patchFile, skillFolder, sourceFolder, unitOf } from '../../pins/layout.ts';
import { strandedSkills, type LockedFile, type LockedSkill, type LockedSource } from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { localFiles } from './local-copies.ts';
import { lockedAtPin, originalSkills } from './original-skills.ts';
import { planSkill } from './plan-skill.ts';
import type { Plan } from './plan.ts';
import type { Workspace } from '../workspace.ts';
import { readLicenses } from '../../sources/fetch/licenses.ts';

/** Adds what the source needs to the plan, and gives its entry for the lock. Only a repair touches a skill that upstream has not changed. */
export async function planSource(
  workspace: Workspace,
  plan: Plan,
  source: PinnedSource,
  formerNames?: ReadonlyMap<string, string>,
): Promise<LockedSource> {
  const { slug, address: origin, pin } = source;
  const before = workspace.lock.find((locked) => locked.slug === slug);
  const atPin = lockedAtPin(workspace.lock, source);
  const samePin = atPin !== undefined && strandedSkills(atPin).length === 0;
  const lockedSkills = new Map(before?.skills.map((skill) => [skill.name, skill]));
  const drifted = new Set(workspace.drift.map(({ location }) => unitOf(location)));
  const isKept = (unit: string) => !drifted.has(unit) || !plan.repairs(unit);

  const keepable = new Map(
    before?.skills
      .filter(({ name }) => isKept(skillFolder(slug, name)) && isKept(patchFile(slug, name)))
      .map((skill) => [skill.name, skill]),
  );
  const originals = await originalSkills(
    workspace,
    source,
    samePin ? atPin : undefined,
    source.skills.filter((name) => !samePin || !keepable.has(name)),
  );
  const skills: LockedSkill[] = [];
  for (const name of source.skills) {
    const [kept, fetched] = [keepable.get(name), originals.get(name)];
    if (kept && (!fetched || identical(kept.files, fingerprints(fetched.files))))
      skills.push(fetched ? { ...kept, from: fetched.from, pluginLicense: fetched.pluginLicense } : kept);
    else if (fetched)
      skills.push(
        await planSkill(workspace, plan, {
          slug,
          name,
          fetched,
          before: lockedSkills.get(formerNames?.get(name) ?? name),
        }),
      );
  }

  const sameCover = samePin && skills.every(({ name }) => lockedSkills.has(name));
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
  if (sameCover && lockedLicenses.every(({ path }) => isKept(`${folder}/${path}`)))
    return entry(lockedLicenses);

  const licenses: Files =
    (sameCover && (await localFiles(workspace, folder, lockedLicenses))) ||
    (await readLicenses(
      (await snapshotAt(workspace, source)).tree,
      skills.map(({ from }) => from),
    ));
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
    if (!unchanged || !isKept(`${folder}/${path}`)) plan.changes.set(`${folder}/${path}`, file);
  }
  return entry(fingerprints(licenses));
}
