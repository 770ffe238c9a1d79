import { SkillsiteError } from '../../model/errors.ts';
import { once } from '../../model/lazy.ts';
import type { Files } from '../../model/memory-files.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { patchFile, skillFolder, sourceFolder, unitOf } from '../../pins/layout.ts';
import {
  choiceOf,
  strandedSkills,
  type LockedFile,
  type LockedSkill,
  type LockedSource,
} from '../../pins/lock.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { marketplacesOf } from '../../pins/marketplaces.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { readLicenses } from '../../sources/fetch/licenses.ts';
import type { Workspace } from '../workspace.ts';
import { changeDates } from './change-dates.ts';
import { localFiles } from './local-copies.ts';
import { originalSkills } from './original-skills.ts';
import { planSkill } from './plan-skill.ts';
import type { Plan } from './plan.ts';
import { lockedAtPin, wantedFrom } from './wanted.ts';

interface Hints {
  /** From each successor to the skill that it replaces. */
  formerNames?: ReadonlyMap<string, string>;
  /** Where the source keeps skills that the lock does not have yet. */
  places?: ReadonlyMap<string, string>;
}

/** Adds what the source needs to the plan, and gives its entry for the lock. Only a repair touches a skill that upstream has not changed. */
export async function planSource(
  workspace: Workspace,
  plan: Plan,
  source: PinnedSource,
  { formerNames, places }: Hints = {},
): Promise<LockedSource> {
  const { slug, address: origin, pin, path } = source;
  const before = workspace.lock.find((locked) => locked.slug === slug);
  const atPin = lockedAtPin(workspace.lock, source);
  const current = atPin && strandedSkills(atPin).length === 0 ? atPin : undefined;
  const lockedSkills = new Map(before?.skills.map((skill) => [skill.name, skill]));
  const drifted = new Set(workspace.drift.map(({ location }) => unitOf(location)));
  const isKept = (unit: string) => !drifted.has(unit) || !plan.repairs(unit);
  const keepable = (name: string) =>
    isKept(skillFolder(slug, name)) && isKept(patchFile(slug, name)) ? lockedSkills.get(name) : undefined;

  const wanted = (await wantedFrom(workspace, source, current)).map((unit) => ({
    ...unit,
    from: unit.from ?? places?.get(unit.name),
  }));
  const originals = await originalSkills(
    workspace,
    source,
    current,
    wanted.filter(({ name }) => !current || !keepable(name)),
  );
  const dates = once(() => changeDates(workspace, source));
  const skills: LockedSkill[] = [];
  for (const { name } of wanted) {
    const [kept, fetched, old] = [keepable(name), originals.get(name), lockedSkills.get(name)];
    if (!fetched) {
      if (kept) skills.push({ ...kept, pin });
      continue;
    }
    const isSame = old !== undefined && identical(old.files, fingerprints(fetched.files));
    const skill =
      kept && isSame
        ? kept
        : await planSkill(workspace, plan, {
            slug,
            name,
            fetched,
            before: lockedSkills.get(formerNames?.get(name) ?? name),
          });
    const isDated = isSame && (old.changed !== undefined || before?.pin === pin);
    const { from, pluginLicense, plugin } = fetched;
    skills.push({
      ...skill,
      from,
      pin,
      pluginLicense,
      plugin,
      license: plugin ? fetched.license : skill.license,
      changed: isDated || !fetched.places ? old?.changed : (await dates())(fetched.places),
    });
  }

  const folder = sourceFolder(slug);
  const lockedLicenses = before?.licenseFiles ?? [];
  async function planLicenses(): Promise<LockedFile[]> {
    if (skills.length === 0) return [];
    const sameCover = current && skills.every(({ name }) => lockedSkills.has(name));
    if (sameCover && lockedLicenses.every(({ path }) => isKept(`${folder}/${path}`))) return lockedLicenses;
    const licenses: Files =
      (sameCover && (await localFiles(workspace, folder, lockedLicenses))) ||
      (await readLicenses(
        (await snapshotAt(workspace, source)).tree,
        skills.map(({ from }) => from),
      ));
    for (const [path, file] of licenses) {
      if (skills.some(({ name }) => name === path))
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
    return fingerprints(licenses);
  }
  const locked = {
    slug,
    origin,
    pin,
    path,
    choice: choiceOf(source),
    licenseFiles: await planLicenses(),
    skills,
  };
  planMarketplaces(plan, locked, before, isKept);
  return locked;
}

export function planMarketplaces(
  plan: Plan,
  locked: LockedSource,
  before: LockedSource | undefined,
  isKept: (unit: string) => boolean = () => true,
): void {
  const earlier = before && marketplacesOf(before);
  for (const [path, file] of marketplacesOf(locked)) {
    const [name = '', ...inner] = path.split('/');
    const [unit, old] = [skillFolder(locked.slug, name), earlier?.get(path)];
    if (locked.skills.some((skill) => skill.name === name))
      throw new SkillsiteError(
        `The skill "${name}" has the name of a marketplace's folder.`,
        'Leave that skill out.',
      );
    if (!old || Buffer.compare(old.bytes, file.bytes) !== 0 || !isKept(unit))
      plan.changes.set(unit, new Map([[inner.join('/'), file]]));
  }
}
