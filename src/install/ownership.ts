import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { pastVersions } from '../git/past-versions.ts';
import { trackedMatching } from '../git/tracked.ts';
import { SkillsiteError } from '../model/errors.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import { fingerprints } from '../pins/fingerprint.ts';
import type { LockedFile } from '../pins/lock.ts';
import { isLocalPath } from '../sources/fetch/address.ts';
import { entryAt } from '../sources/store/on-disk.ts';
import { foldersOf, locationOf, realLocation } from './agents.ts';
import { sourceName, type Choice } from './files/choices.ts';
import { isRecorded, parseClientLock } from './files/client-lock.ts';
import { INSTALL_LOCK, parseInstallLock, type InstalledSource } from './files/install-lock.ts';
import { RECEIPT, type Written } from './files/receipt.ts';
import { driftOf, editsIn, placesOf, survey, type Placed, type Survey } from './on-disk.ts';
import { isSkillPlace, type Project } from './project.ts';

const PAST_LOCKS = 50;

/**
 * The folders that skillsite may replace or delete while their files are unchanged: those in the receipt, and those in
 * the lock that came with the repository. With no receipt, as after 0.2.0 or in a new clone, the lock stands in for it.
 */
export async function ownedIn(project: Project): Promise<Map<string, Written>> {
  const inGit = project.global ? [] : await trackedMatching(project.root, [RECEIPT, ...project.folders]);
  const tracked = new Set(inGit.flatMap(ancestorsOf));
  // A committed receipt speaks of some other machine.
  const receipt = inGit.includes(RECEIPT) ? undefined : project.receipt;
  const places = placesOf(project, project.lock);
  if (project.global && !receipt) addFormerPlaces(project, places);

  const owned = new Map<string, Written>();
  const unrecorded: Written[] = [];
  // What git still has, though the lock has dropped it, is now the project's own.
  for (const each of receipt?.skills ?? [])
    if (places.has(each.location) || !tracked.has(each.location)) owned.set(each.location, each);
  for (const [location, { source, skill }] of places) {
    const earlier = owned.get(location)?.files;
    if (
      !earlier &&
      (receipt?.found.includes(location) || (await mayBeOriginal(project, source.choice, location)))
    )
      continue;
    const isNew = ({ path, mode, sha256 }: LockedFile) =>
      !earlier?.some((file) => file.path === path && file.mode === mode && file.sha256 === sha256);
    const files = [...(earlier ?? []), ...skill.files.filter(isNew)];
    const written = { location, source: sourceName(source.choice), files };
    if (earlier || !receipt || tracked.has(location)) owned.set(location, written);
    if (!earlier) unrecorded.push(written);
  }
  // The `skills` client puts a link in place of a copy.
  const links = new Set([...places.values()].flatMap((placed) => placed.links));
  for (const location of owned.keys())
    if (links.has(location) || !entryAt(resolve(project.root, location))) owned.delete(location);
  await addPastVersions({ ...project, receipt }, owned, unrecorded);
  return owned;
}

/** 0.2.0 wrote to the usual folders in the home folder, whatever an agent's settings said. */
function addFormerPlaces(project: Project, places: Map<string, Placed>): void {
  for (const source of project.lock) {
    for (const folder of foldersOf({ ...project, usual: true }, source.choice.agents)) {
      for (const skill of source.skills) places.set(`${folder}/${skill.name}`, { source, skill, links: [] });
    }
  }
}

/** A clone may have pulled since 0.2.0, or the `skills` client, wrote its skills. git still has the lock that they came from. */
async function addPastVersions(
  project: Project,
  owned: Map<string, Written>,
  unrecorded: Written[],
): Promise<void> {
  const unexplained = new Map<Written, Survey>();
  for (const each of unrecorded) {
    if (!entryAt(resolve(project.root, each.location))?.isDirectory()) continue;
    const found = survey(project, each.location, each.files);
    if (!owned.has(each.location) || editsIn(project, found, each.files).length > 0)
      unexplained.set(each, found);
  }
  async function explainBy(lock: string, read: (bytes: Buffer) => (name: string, found: Survey) => unknown) {
    if (unexplained.size === 0) return;
    for await (const text of pastVersions(project.root, lock, PAST_LOCKS)) {
      try {
        const vouchesFor = read(Buffer.from(text));
        for (const [each, found] of unexplained) {
          if (!vouchesFor(posix.basename(each.location), found)) continue;
          owned.set(each.location, { ...each, files: [...each.files, ...fingerprints(found.files)] });
          unexplained.delete(each);
        }
      } catch (error) {
        if (!(error instanceof SkillsiteError)) throw error;
      }
      if (unexplained.size === 0) return;
    }
  }
  if (!project.receipt)
    await explainBy(INSTALL_LOCK, (bytes) => {
      const skills = parseInstallLock(bytes).flatMap(({ skills }) => skills);
      return (name, found) =>
        skills.some((each) => each.name === name && editsIn(project, found, each.files).length === 0);
    });
  if (!project.global)
    await explainBy(project.client.location, (bytes) => {
      const skills = parseClientLock(project.client.location, bytes);
      return (name, { files }) => {
        const entry = skills.get(name);
        return entry && !project.client.skills.has(name) && isRecorded(entry, files);
      };
    });
}

/** Where a source on this machine really lies. */
function localSource({ root }: Project, { source, path = '.' }: Choice): string | undefined {
  return isLocalPath(source) ? realLocation(root, locationOf(root, resolve(root, source, path))) : undefined;
}

/** Whether any of these sources is this very folder, or lies in it. */
export const holdsSource = (project: Project, choices: Choice[], location: string) =>
  choices.some((choice) => isWithin(location, localSource(project, choice) ?? '..'));

/** Whether a folder lies in its own source, and the source has the skill nowhere else. */
export async function mayBeOriginal(project: Project, choice: Choice, location: string): Promise<boolean> {
  const source = localSource(project, choice);
  if (source === undefined) return false;
  const [top, place] = [resolve(project.root, source), resolve(project.root, location)];
  if (/^\.\.(\/|$)/.test(locationOf(top, place)) || !entryAt(place)) return false;
  const entry = `${posix.basename(location)}/SKILL.md`;
  return ![`skills/${entry}`, ...(await trackedMatching(top, [`:(glob)**/${entry}`]))].some((path) => {
    const real = realLocation(project.root, locationOf(project.root, join(top, path)));
    return real && existsSync(join(top, path)) && !isSkillPlace(project, posix.dirname(real));
  });
}

/** Whether the `skills` client looks after this folder. Its lock may also outlive a skill that we have since replaced. */
export function isClients(project: Project, found: Survey, written?: Written): boolean {
  const entry = project.client.skills.get(posix.basename(found.location));
  if (!entry || found.entries.size === 0) return false;
  return !written || editsIn(project, found, written.files).length > 0 || isRecorded(entry, found.files);
}

/** The client's copies of these sources' skills that differ, and lie where the lock asks for none. */
export function straysOf(
  project: Project,
  sources: InstalledSource[],
  places: Map<string, Placed>,
): string[] {
  const shared = sources
    .flatMap(({ skills }) => skills)
    .filter(({ name }) => project.client.skills.has(name));
  const strays = shared.flatMap(({ name, files }) =>
    project.folders
      .map((folder) => `${folder}/${name}`)
      .filter((at) => !places.has(at) && entryAt(resolve(project.root, at))?.isDirectory())
      .filter((at) => {
        const found = survey(project, at, files);
        return found.entries.size > 0 && driftOf(project, found, files).length > 0;
      }),
  );
  return [...new Set(strays)];
}
