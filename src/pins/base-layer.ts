import { posix } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { FileSource } from '../files/file-source.ts';
import { isWithin } from '../model/paths.ts';
import type { Fact } from '../model/facts.ts';
import { positionAt, type Position } from '../model/position.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { findDrift, lockedLocations } from './drift.ts';
import {
  LOCK_FILE,
  MANIFEST_FILE,
  patchFile,
  pluginFolderName,
  skillFolder,
  sourceFolder,
} from './layout.ts';
import { parseLock, type LockedSkill } from './lock.ts';
import { describeSource, parseManifest } from './manifest.ts';
import { shownPatch } from './patch-text.ts';
import { disagreements, driftFact } from './facts.ts';
import { coverageOf, licenseFacts } from './licenses.ts';

export interface BaseLayer {
  sources: UpstreamSource[];
  /** The folder of each vendored skill and plugin. */
  skills: (Pick<LockedSkill, 'plugin'> & { path: string; source: UpstreamSource; patch?: string })[];
  facts: Fact[];
  /** The locations of the files that the lock lists. */
  locked: ReadonlySet<string>;
}

/** The vendored skills, and every way in which manifest, lock and files disagree. Uses no network. */
export async function readBaseLayer(library: FileSource): Promise<BaseLayer> {
  const layer: BaseLayer = { sources: [], skills: [], facts: [], locked: new Set() };
  const read = (path: string) => (library.files.has(path) ? library.read(path) : undefined);
  const [manifest, lockBytes] = await Promise.all([read(MANIFEST_FILE), read(LOCK_FILE)]);
  if (!manifest && !lockBytes) return layer;
  const pinned = manifest ? parseManifest(manifest) : [];
  const lock = lockBytes ? parseLock(lockBytes) : [];
  layer.locked = new Set(lockedLocations(lock).keys());
  const locations = [...library.files.keys()];

  /** Folders that one fact covers, so that their files are not listed one by one. */
  const reported: string[] = [];
  for (const [index, entry] of pinned.entries()) {
    const source = describeSource(entry);
    const folder = sourceFolder(source.slug);
    const locked = lock.find(({ slug }) => slug === source.slug);
    layer.sources.push(source);
    if (!locked || !locations.some((location) => isWithin(folder, location))) {
      const isWanted = entry.follow ? !locked : entry.skills.length + entry.wholePlugins.length > 0;
      if (!isWanted && !locked?.skills.length) continue;
      const position = positionOfSource(manifest, index);
      layer.facts.push({ kind: 'not-vendored', location: MANIFEST_FILE, source: source.name, position });
      reported.push(folder);
      continue;
    }
    const facts = [...disagreements(entry, locked), ...(await licenseFacts(library, source, locked))];
    const position = facts.length > 0 ? positionOfSource(manifest, index) : undefined;
    layer.facts.push(...facts.map((fact) => ({ ...fact, position })));
    // Pages say where the files really came from, even when the manifest has moved on.
    if (source.pin !== locked.pin) delete source.track;
    Object.assign(source, { origin: locked.origin, pin: locked.pin, ...coverageOf(library, locked) });
    source.licenseFiles = locked.licenseFiles
      .map(({ path }) => `${folder}/${path}`)
      .filter((location) => library.files.has(location));
    if (entry.follow) source.skills = locked.skills.flatMap(({ name, plugin }) => (plugin ? [] : name));
    const listed = new Set([...source.skills, ...entry.wholePlugins.map(pluginFolderName)]);
    for (const { name, plugin, changed } of locked.skills) {
      const path = skillFolder(source.slug, name);
      if (!(entry.follow || listed.has(name)) || !(plugin || library.files.has(`${path}/SKILL.md`))) continue;
      for (const [inner, time] of Object.entries(changed ?? {}))
        (source.changed ??= {})[posix.join(path, inner)] = Date.parse(time) / 1000;
      const patch = await read(patchFile(source.slug, name));
      layer.skills.push({ path, source, plugin, ...(patch && { patch: shownPatch(patch) }) });
    }
  }
  for (const locked of lock.filter(({ slug }) => !pinned.some((entry) => entry.slug === slug))) {
    layer.facts.push({ kind: 'no-longer-pinned', location: LOCK_FILE, slug: locked.slug });
    reported.push(sourceFolder(locked.slug));
  }
  for (const drift of await findDrift(library, lock)) {
    if (!reported.some((folder) => isWithin(folder, drift.location)))
      layer.facts.push(driftFact(drift, lock));
  }
  return layer;
}

function positionOfSource(manifest: Uint8Array | undefined, index: number): Position {
  const text = new TextDecoder().decode(manifest);
  const tree = parseTree(text);
  return positionAt(text, (tree && findNodeAtLocation(tree, ['sources', index]))?.offset ?? 0);
}
