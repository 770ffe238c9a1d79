import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ancestorsOf } from '../model/paths.ts';
import { SITE_MARKER } from '../files/file-source.ts';
import { codeOf, SkillsiteError } from '../model/errors.ts';
import { readMarker } from './marker.ts';

/** File browsers leave these in any folder that they show. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** Where the site really goes: a link to a folder stays a link. */
export function realOutput(out: string): string {
  const path = resolve(out);
  if (existsSync(path)) return realpathSync(path);
  const parent = realOutput(dirname(path));
  if (statSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new SkillsiteError(`${parent} is not a folder.`, 'Give a folder for the library, and for --out.');
  }
  return join(parent, basename(path));
}

/** Throws unless the folder is missing, empty, or holds an earlier build and nothing else. */
export function checkReplaceable(out: string): void {
  const refuse = (fault: string) =>
    new SkillsiteError(
      `${out} ${fault}, so it was left alone.`,
      'Give --out a new or empty folder. To add files to the site, put them in public/.',
    );
  const before = statSync(out, { throwIfNoEntry: false });
  if (!before) return;
  if (!before.isDirectory()) throw refuse('is not a folder');
  const foreign = findForeignFile(out);
  if (foreign === undefined) return;
  // Another build may have swapped its site in while this one was being read.
  if (statSync(out, { throwIfNoEntry: false })?.ino !== before.ino) return checkReplaceable(out);
  throw refuse(`holds ${foreign}, which skillsite did not write`);
}

function findForeignFile(out: string): string | undefined {
  const marker = readMarker(out);
  const files = new Set(marker && [SITE_MARKER, ...marker.files]);
  const folders = new Set([...files].flatMap(ancestorsOf));
  const pending = [''];
  try {
    for (const prefix of pending) {
      for (const entry of readdirSync(join(out, prefix), { withFileTypes: true })) {
        const path = prefix + entry.name;
        if (entry.isDirectory() && folders.has(path)) pending.push(`${path}/`);
        else if (!entry.isFile() || !(files.has(path) || LITTER.has(entry.name))) return path;
      }
    }
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  return undefined;
}
