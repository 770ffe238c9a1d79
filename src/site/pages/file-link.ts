import { documentReader } from '../../library/read/document-reader.ts';
import { sha256 } from '../../model/hashes.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { SkillFile } from '../../model/skill.ts';
import { fileAddress, pluginFileAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';
import { anchorOfLine } from './line-link.ts';

interface Place {
  file: Omit<SkillFile, 'links'>;
  address(): string;
}

const places = new WeakMap<Site['library'], Map<LibraryPath, Place>>();

/** The page of any published file, opened at a line where the page shows it. `path` is from its skill or plugin. */
export function fileLinkAt(
  site: Site,
  location: LibraryPath,
  line?: number,
): { path: string; href?: string } {
  const { library, addresses } = site;
  const known = places.get(library) ?? placesIn(library);
  places.set(library, known);
  const place = known.get(location);
  if (!place) return { path: location };
  const anchor = line === undefined ? undefined : anchorOfLine(asShown(site, place.file), line);
  return { path: place.file.path, href: addresses.href(place.address(), anchor) };
}

/** A plugin's Markdown is shown rendered, but the loader keeps only its text. */
function asShown({ library }: Site, file: Place['file']): Place['file'] {
  if (!file.text || !/\.(md|markdown)$/i.test(file.path)) return file;
  return {
    ...file,
    document: documentReader(library.remember, false)(Buffer.from(file.text), sha256(file.text)),
  };
}

function placesIn({ skills, plugins }: Site['library']): Map<LibraryPath, Place> {
  return new Map([
    ...plugins.flatMap((plugin) =>
      plugin.files.map((file): [LibraryPath, Place] => [
        file.location,
        { file, address: () => pluginFileAddress(plugin, file) },
      ]),
    ),
    ...skills.flatMap((skill) =>
      skill.files.map((file): [LibraryPath, Place] => [
        file.location,
        { file, address: () => fileAddress(skill, file) },
      ]),
    ),
  ]);
}
