import type { Notice } from '../model/library.ts';
import type { UpstreamSource } from '../model/skill.ts';
import type { Drift } from './drift.ts';
import { isLicenseFile, LOCK_FILE, MANIFEST_FILE, patchFile } from './layout.ts';
import { strandedSkills, type LockedSource } from './lock.ts';
import { describeSource, shortPin, type PinnedSource } from './manifest.ts';

const SYNC = 'Run `skillsite vendor sync`.';
const RESTORE = '`skillsite vendor sync --force`';

const mismatch = (file: string, message: string, hint = SYNC): Notice => ({
  rule: 'upstream-mismatch',
  file,
  message,
  hint,
});

export function notVendored({ name }: UpstreamSource): Notice {
  const message = `The source "${name}" is pinned, but its skills are not vendored yet.`;
  return { rule: 'upstream-not-vendored', file: MANIFEST_FILE, message, hint: SYNC };
}

export function noLongerPinned({ slug }: LockedSource): Notice {
  return mismatch(LOCK_FILE, `The lock has the source "${slug}", which ${MANIFEST_FILE} does not list.`);
}

/** Where the manifest asks for something other than what the lock records. */
export function disagreements(source: PinnedSource, locked: LockedSource): Notice[] {
  const { name, origin, pin, skills } = describeSource(source);
  const faults = [];
  if (origin !== locked.origin) faults.push(`comes from ${origin}, but the lock has ${locked.origin}`);
  if (pin !== locked.pin)
    faults.push(`is pinned to ${shortPin(pin)}, but the lock has ${shortPin(locked.pin)}`);
  if (source.path !== locked.path) faults.push('has a "path" other than the one in the lock');
  for (const skill of strandedSkills(locked))
    faults.push(`has "${skill.name}" from another pin than ${shortPin(locked.pin)}, as a merge can leave it`);
  const lockedNames = new Set(locked.skills.map((skill) => skill.name));
  for (const skill of skills)
    if (!lockedNames.delete(skill)) faults.push(`lists "${skill}", but the lock does not`);
  for (const skill of lockedNames) faults.push(`does not list "${skill}", but the lock does`);
  return faults.map((fault) => mismatch(MANIFEST_FILE, `The source "${name}" ${fault}.`));
}

export function driftNotice({ kind, location }: Drift, lock: LockedSource[]): Notice {
  const [, slug = '', name = '', inside] = location.split('/');
  const skills = lock.find((source) => source.slug === slug)?.skills ?? [];
  if (skills.some((skill) => patchFile(slug, skill.name) === location)) {
    return kind === 'missing'
      ? mismatch(location, `${location} is missing.`, `Restore it, or drop the patch with ${RESTORE}.`)
      : mismatch(
          location,
          `${location} is not the patch that the lock records.`,
          'Restore it, or apply it with `skillsite vendor sync`.',
        );
  }
  const message = {
    edited: 'was edited after it was vendored',
    mode: 'has a different executable bit from the one it was vendored with',
    missing: 'was vendored, but is missing',
    added: 'was added by hand: the lock does not list it',
    link: 'is a link, a node_modules or .git folder, or unreadable, and only plain files are vendored',
  }[kind];
  const canPatch = kind !== 'link' && inside !== undefined && skills.some((skill) => skill.name === name);
  const undo = kind === 'missing' ? '`skillsite vendor sync`' : RESTORE;
  const hint = canPatch
    ? `Keep the change with \`skillsite vendor patch ${name}\`, or undo it with ${undo}.`
    : `Undo the change with ${undo}.`;
  return mismatch(location, `${location} ${message}.`, hint);
}

/** A source is licensed by the manifest, by a file of its own, or by each of its skills. */
export function unlicensed({ name, license }: UpstreamSource, locked: LockedSource): Notice[] {
  if (license || locked.licenseFiles.some((file) => isLicenseFile(file.path))) return [];
  if (locked.skills.every((skill) => skill.license || skill.files.some((file) => isLicenseFile(file.path))))
    return [];
  return [
    {
      rule: 'upstream-unlicensed',
      file: MANIFEST_FILE,
      message: `The source "${name}" has no licence, so you may have no right to copy or publish its skills.`,
      hint: `Ask its owner, and record the answer as "license" in ${MANIFEST_FILE}.`,
    },
  ];
}
