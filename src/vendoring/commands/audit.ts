import type { Files } from '../../model/memory-files.ts';
import type { Fact } from '../../model/facts.ts';
import { fingerprints, identical } from '../../pins/fingerprint.ts';
import { LOCK_FILE, patchFile } from '../../pins/layout.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import { shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { movedOn, snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { lockedPatch, patchedFiles } from '../patch/patches.ts';
import { fetchWanted, lockedAtPin, wantedFrom } from '../plan/wanted.ts';
import { everySource } from '../../sources/fetch/fetcher.ts';
import type { Workspace } from '../workspace.ts';
import { readLicenses } from '../../sources/fetch/licenses.ts';

/** Checks the lock itself against the sources: whoever can edit a vendored file can also edit its hash. */
export async function auditLock(workspace: Workspace): Promise<Fact[]> {
  return (await everySource(workspace.sources, (source) => faultsOf(workspace, source))).flat();
}

async function faultsOf(workspace: Workspace, source: PinnedSource): Promise<Fact[]> {
  const locked = lockedAtPin(workspace.lock, source);
  if (!locked || (locked.skills.length === 0 && !source.follow)) return [];
  const { slug, skills, licenseFiles } = locked;
  const snapshot = await snapshotAt(workspace, source);
  const wanted = await wantedFrom(workspace, source);
  const fetched = await fetchWanted(workspace, source, wanted);
  const notAsGiven = (name?: string): Fact => ({
    kind: 'lock-unlike-source',
    location: LOCK_FILE,
    source: source.name,
    pin: shortPin(source.pin),
    name,
  });

  // A site keeps no old versions, so what it lists now says nothing of what it had.
  const lacking = wanted.filter(
    ({ name }) =>
      source.follow && snapshot.pin === source.pin && !skills.some((skill) => skill.name === name),
  );
  const faults = lacking.map(({ name }) => notAsGiven(name));
  for (const skill of skills) {
    const original: Files = fetched.get(skill.name)?.files ?? new Map();
    if (
      !identical(skill.files, fingerprints(original)) ||
      JSON.stringify(skill.plugin) !== JSON.stringify(fetched.get(skill.name)?.plugin)
    ) {
      // A site keeps no old versions, so after it has changed nothing can be said of the lock.
      if (snapshot.pin !== source.pin) throw movedOn(workspace, source, snapshot.pin);
      faults.push(notAsGiven(skill.name));
    } else if (!(await patchAgrees(workspace, slug, skill, original))) {
      faults.push({
        kind: 'lock-unlike-patch',
        location: LOCK_FILE,
        name: skill.name,
        patch: patchFile(slug, skill.name),
      });
    }
  }
  // Licences of skills that were removed since may remain, so only those that the source gives are compared.
  const licenses = fingerprints(
    await readLicenses(
      snapshot.tree,
      [...fetched.values()].map(({ from }) => from),
    ),
  );
  if (
    !identical(
      licenses,
      licenseFiles.filter(({ path }) => licenses.some((file) => file.path === path)),
    )
  )
    faults.push(notAsGiven());
  return faults;
}

async function patchAgrees(
  { library, scratch }: Workspace,
  slug: string,
  skill: LockedSkill,
  original: Files,
) {
  const path = patchFile(slug, skill.name);
  if (!skill.patch || !library.files.has(path)) return true;
  const patch = await library.read(path);
  const patched = await patchedFiles(scratch, original, patch);
  const made = typeof patched === 'string' ? undefined : lockedPatch(original, patched, patch);
  return (
    made !== undefined &&
    identical(made.files, skill.patch.files) &&
    String(made.removed) === String(skill.patch.removed)
  );
}
