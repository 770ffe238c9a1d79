import type { Fact } from '../model/facts.ts';
import type { Drift } from './drift.ts';
import { MANIFEST_FILE, patchFile, skillFolder } from './layout.ts';
import { strandedSkills, type LockedSource } from './lock.ts';
import { shortPin, type PinnedSource } from './manifest.ts';

/** Where the manifest asks for something other than what the lock records. */
export function* disagreements(source: PinnedSource, locked: LockedSource): Iterable<Fact> {
  const { name, slug, address: origin, pin, skills } = source;
  const at = { location: MANIFEST_FILE, source: name };
  const about = (skill: string) => ({ ...at, name: skill, folder: skillFolder(slug, skill) });
  const lockedPin = shortPin(locked.pin);
  if (origin !== locked.origin) yield { kind: 'other-origin', ...at, wanted: origin, locked: locked.origin };
  if (pin !== locked.pin) yield { kind: 'other-pin', ...at, wanted: shortPin(pin), locked: lockedPin };
  if (source.path !== locked.path) yield { kind: 'other-path', ...at };
  for (const skill of strandedSkills(locked))
    yield { kind: 'stranded', ...about(skill.name), pin: lockedPin };
  const lockedNames = new Set(locked.skills.map((skill) => skill.name));
  for (const skill of skills) if (!lockedNames.delete(skill)) yield { kind: 'not-locked', ...about(skill) };
  for (const skill of lockedNames) yield { kind: 'not-listed', ...about(skill) };
}

/** A vendored file or patch belongs to its skill. */
export function driftFact({ kind: drift, location }: Drift, lock: LockedSource[]): Fact {
  const [, slug = ''] = location.split('/');
  for (const { name } of lock.find((source) => source.slug === slug)?.skills ?? []) {
    const skill = { name, path: skillFolder(slug, name), layer: 'base' } as const;
    if (location === patchFile(slug, name)) return { kind: 'patch-drift', drift, location, skill };
    if (location.startsWith(`${skill.path}/`)) return { kind: 'file-drift', drift, location, skill };
  }
  return { kind: 'file-drift', drift, location };
}
