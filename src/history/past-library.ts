import { posix } from 'node:path';
import type { ContentCache } from '../cache/content-cache.ts';
import { SITE_MARKER } from '../files/file-source.ts';
import { memorySource } from '../files/memory-source.ts';
import type { StoredFile } from '../git/commit-log.ts';
import { isInstallerLock } from '../library/discover/installed.ts';
import { loadLibrary } from '../library/load-library.ts';
import { folderOfManifest, isManifest, MARKETPLACE_FILES } from '../library/plugins/formats.ts';
import { CONFIG_FILE, defaultConfig, type Config } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import type { MemoryFile } from '../model/memory-files.ts';
import { ancestorsOf, isWithin } from '../model/paths.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../pins/layout.ts';
import type { PastTree } from './past-tree.ts';

export interface Reading {
  /** The name of the library's folder. */
  name: string;
  cache: ContentCache;
  read(id: string): Promise<Uint8Array>;
}

export type Settings = Pick<Config, 'roots' | 'exclude' | 'skeleton'>;

/** Stands for the skills that are left out, since the loader looks in `skills/` only if something is there. */
const PLACEHOLDER = 'skills/.keep';
const EMPTY: StoredFile = { mode: '100644', id: '' };

/** The files in those places, with the pins and manifests that make them skills of the library. */
export function filesAt(tree: PastTree, places: Set<string>, roots?: string[]): Map<string, StoredFile> {
  const chosen = new Map<string, StoredFile>();
  const tops = new Set([...places].map((place) => place.split('/', 1)[0]));
  const isInPlace = (path: string) =>
    tops.has('.') ||
    (tops.has(path.split('/', 1)[0]) && (places.has(path) || ancestorsOf(path).some((at) => places.has(at))));
  let hasSkillsFolder = false;
  for (const [path, file] of tree.files) {
    hasSkillsFolder ||= path.startsWith('skills/');
    // These say that a skill was only installed here, or was a copy in a built site.
    if (isInPlace(path) || isInstallerLock(path) || path.endsWith(`/${SITE_MARKER}`)) chosen.set(path, file);
  }
  if (hasSkillsFolder && !tops.has('.')) chosen.set(PLACEHOLDER, EMPTY);

  const known = [UPSTREAM_FOLDER, ...(roots ?? [hasSkillsFolder ? 'skills' : '.'])];
  const outside = [...places].filter((place) => !known.some((root) => isWithin(root, place)));
  const around = new Set(outside.flatMap((place) => [place, ...ancestorsOf(place)]));
  const declares = (path: string) =>
    isManifest(path) &&
    (around.has(folderOfManifest(path) ?? '') || MARKETPLACE_FILES.some(([at]) => at === path));
  const manifests = outside.length > 0 ? [...tree.files.keys()].filter(declares) : [];
  for (const path of [...manifests, ...(tops.has(UPSTREAM_FOLDER) ? [MANIFEST_FILE, LOCK_FILE] : [])]) {
    const file = tree.files.get(posix.normalize(path));
    if (file) chosen.set(path, file);
  }
  return chosen;
}

/** A library of only those files, read by the same loader as today's. */
export async function pastLibrary(
  files: Map<string, StoredFile>,
  { roots, exclude, skeleton }: Settings,
  { name, cache, read }: Reading,
): Promise<Library> {
  const contents = new Map<string, MemoryFile>(
    await Promise.all(
      Array.from(files, async ([path, { id, mode }]) => {
        const bytes = id ? await read(id) : new Uint8Array();
        return [path, { bytes, executable: mode === '100755' }] as const;
      }),
    ),
  );
  const config = JSON.stringify({ roots, exclude, skeleton });
  // The default needs no file, which spares loading the schema.
  if (config === JSON.stringify({ exclude: [], skeleton: defaultConfig().skeleton }))
    contents.delete(CONFIG_FILE);
  else contents.set(CONFIG_FILE, { bytes: Buffer.from(config), executable: false });
  return loadLibrary(memorySource(name, contents), { allowEmpty: true, lazy: true, cache });
}
