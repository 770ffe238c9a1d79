import pMap from 'p-map';
import type { FileEntry, FileSource } from '../../files/file-source.ts';
import type { Fact } from '../../model/facts.ts';
import { sha256 } from '../../model/hashes.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import { isMediaName } from '../../model/media.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { positionAt } from '../../model/position.ts';
import { excludeMatcher } from '../path-matcher.ts';
import { isOfSite, keysInText } from '../published/keys.ts';
import { isUndecoded } from './internal-mark.ts';

/** An entry lasts until its file changes, so an open library reads none of these twice. */
const searchOf = oncePer<FileEntry, { facts?: Promise<Fact[]> }>(() => ({}));

/**
 * The keys in files that may be published, but whose text the library does not keep: the site's own files, and those
 * of skills and plugins that are large, binary or not UTF-8.
 */
export async function keyFacts(
  source: FileSource,
  { skills, plugins, config, hasConfigFile, locations, remember }: Library,
): Promise<Fact[]> {
  const isExcluded = excludeMatcher(config.exclude);
  const wanted = new Set(
    [...locations].filter((at) => isOfSite(at, hasConfigFile) && !isExcluded(at) && !isNeverPublished(at)),
  );
  for (const { files } of [...skills, ...skills.flatMap(({ overrides }) => overrides), ...plugins]) {
    for (const file of files) {
      const hasText =
        'document' in file && file.document ? !isUndecoded(file.document) : file.text !== undefined;
      if (!hasText) wanted.add(file.location);
    }
  }

  async function search(location: string): Promise<Fact[]> {
    // A file that cannot be read is not published either.
    const bytes = await source.read(location).catch(() => new Uint8Array());
    const first = remember(['key-in-bytes', sha256(bytes)], () => {
      // Keys are ASCII, so without the NULs this finds them in UTF-16 too.
      const text = Buffer.from(bytes).toString('latin1').replaceAll('\0', '');
      const key = keysInText(text).find(({ isSilenced }) => !isSilenced);
      return key && { name: key.name, position: positionAt(text, key.start) };
    });
    return first ? [{ kind: 'key', location, ...first }] : [];
  }
  function factsAt(location: string): Promise<Fact[]> | Fact[] {
    const entry = source.files.get(location);
    if (!entry || entry.size > limits.fileBytes || isMediaName(location)) return [];
    return (searchOf(entry).facts ??= search(location));
  }
  return (await pMap(wanted, factsAt, { concurrency: 16 })).flat();
}
