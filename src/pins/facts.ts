import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Fact } from '../model/facts.ts';
import type { Drift } from './drift.ts';
import { MANIFEST_FILE, patchFile, pluginFolderName, skillFolder } from './layout.ts';
import { choiceOf, skillFoldersIn, strandedSkills, type LockedSource } from './lock.ts';
import { shortPin, type PinnedSource } from './manifest.ts';
import { isWithin } from '../model/paths.ts';

/** Where the manifest asks for something other than what the lock records. */
export function* disagreements(source: PinnedSource, locked: LockedSource): Iterable<Fact> {
  const { name, slug, address: origin, pin, skills, wholePlugins, follow } = source;
  const at = { location: MANIFEST_FILE, source: name };
  const about = (skill: string) => ({ ...at, name: skill, folder: skillFolder(slug, skill) });
  const lockedPin = shortPin(locked.pin);
  if (origin !== locked.origin) yield { kind: 'other-origin', ...at, wanted: origin, locked: locked.origin };
  if (pin !== locked.pin) yield { kind: 'other-pin', ...at, wanted: shortPin(pin), locked: lockedPin };
  if (source.path !== locked.path) yield { kind: 'other-path', ...at };
  if (!isDeepStrictEqual(choiceOf(source), locked.choice)) yield { kind: 'other-choice', ...at };
  for (const skill of strandedSkills(locked))
    yield { kind: 'stranded', ...about(skill.name), pin: lockedPin };
  const lockedNames = new Set(locked.skills.map((skill) => skill.name));
  for (const skill of [...skills, ...wholePlugins.map(pluginFolderName)])
    if (!lockedNames.delete(skill)) yield { kind: 'not-locked', ...about(skill) };
  for (const skill of follow ? [] : lockedNames) yield { kind: 'not-listed', ...about(skill) };
}

/** A vendored file or patch belongs to its skill. */
export function driftFact({ kind: drift, location }: Drift, lock: LockedSource[]): Fact {
  const [, slug = ''] = location.split('/');
  for (const unit of lock.find((source) => source.slug === slug)?.skills ?? []) {
    const { name, plugin } = unit;
    const folder = skillFolder(slug, name);
    const isPatch = location === patchFile(slug, name);
    if (!isPatch && !location.startsWith(`${folder}/`)) continue;
    const path = plugin
      ? skillFoldersIn(unit)
          .map((inner) => posix.join(folder, inner))
          .findLast((at) => isWithin(at, location))
      : folder;
    const skill =
      path === undefined ? undefined : ({ name: posix.basename(path), path, layer: 'base' } as const);
    return {
      kind: isPatch ? 'patch-drift' : 'file-drift',
      drift,
      location,
      skill,
      patchable: plugin?.name ?? name,
    };
  }
  return { kind: 'file-drift', drift, location };
}
