import { ancestorsOf } from '../model/paths.ts';
import { SITE_MARKER } from '../files/folder-source.ts';
import type { Library } from '../model/library.ts';
import type { PublishWarning } from '../publish/warnings.ts';
import { FULL_TEXT_FOLDER } from './addresses.ts';
import type { FileMap } from './site.ts';

/** Where a file of `public/` is served. */
export function publicAddress(location: string): string | undefined {
  return /^public\/(.+)/s.exec(location)?.[1];
}

/** Adds `public/` to the site. Without a config file that folder belongs to some other tool, and is left alone. */
export function addPublicFiles(library: Library, files: FileMap): PublishWarning[] {
  if (!library.hasConfigFile) return [];
  const taken = new Set([SITE_MARKER, ...files.keys()]);
  const folders = new Set([...taken].flatMap(ancestorsOf));
  const clashes = [];
  for (const location of library.locations) {
    const address = publicAddress(location);
    if (!address) continue;
    const isOurs = address.startsWith(FULL_TEXT_FOLDER) || folders.has(address);
    if (isOurs || [address, ...ancestorsOf(address)].some((path) => taken.has(path))) clashes.push(location);
    else files.set(address, () => library.read(location));
  }
  const message = `The site has its own files at these addresses, so they are left out: ${clashes.join(', ')}.`;
  return clashes.length > 0 ? [{ message, hint: 'Rename them.' }] : [];
}
