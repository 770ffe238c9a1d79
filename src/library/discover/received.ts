import { posix } from 'node:path';
import { SITE_MARKER, type FileSource } from '../../files/file-source.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { ancestorsOf, type LibraryPath } from '../../model/paths.ts';
import { folderOfManifest, isManifest } from '../plugins/formats.ts';
import { isSkillFile } from './discovery.ts';

/**
 * Whether an install from the repository delivers a listed file, or will once it is committed. A name matters only
 * while git does not track the file: nobody means to commit a local `.env` or an editor's backup.
 */
export function isReceived(location: LibraryPath, { files }: FileSource): boolean {
  const { tracking, realPath = location } = files.get(location) ?? {};
  return tracking === undefined || !(isNeverPublished(location) || isNeverPublished(realPath));
}

/** Tells whether a file lies among installed packages or in a site that we built. Neither is a source of skills or plugins. */
export function generatedAmong(locations: LibraryPath[]): (location: LibraryPath) => boolean {
  const sites = new Set(locations.filter((at) => at.endsWith(`/${SITE_MARKER}`)).map(posix.dirname));
  for (const location of sites.size > 0 ? locations : []) {
    if (isSkillFile(location)) sites.delete(posix.dirname(location));
    else if (isManifest(location)) sites.delete(folderOfManifest(location) ?? '');
  }
  return (location) =>
    /(^|\/)node_modules\//.test(location) ||
    (sites.size > 0 && ancestorsOf(location).some((folder) => sites.has(folder)));
}
