import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import { readDocument, readHead, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import { isWithin, type LibraryPath } from '../../model/paths.ts';
import { jsonReader } from '../plugins/json-reader.ts';
import { folderNameOf, isSkill, nameOf } from './identify.ts';
import { findPlaces, type SkillPlace } from './discovery.ts';
import { installedAmong } from './installed.ts';
import { generatedAmong } from './received.ts';

export interface FoundSkill extends SkillPlace {
  /** The declared name where it is valid, and otherwise the nearest valid name to the folder's. */
  name: string;
  folderName: string;
  /** Its SKILL.md, of which only the text and frontmatter are sure to be read. */
  document: MarkdownDocument;
}

/**
 * The skills that a library with `root` as a root would have: folders first, parents before their children,
 * then one-file skills. With no root, those of the whole source. No config is read.
 */
export async function findSkills(source: FileSource, root?: LibraryPath): Promise<FoundSkill[]> {
  const all = [...source.files.keys()];
  const [isGenerated, isInstalled] = [generatedAmong(all), await installedAmong(source, jsonReader(source))];
  const isOwn = (location: LibraryPath) => !isGenerated(location) && !isInstalled(location);
  const locations = all.filter((location) => isWithin(root ?? '.', location) && isOwn(location));
  const places = findPlaces(locations, root ?? (source.name === 'skills' ? '.' : undefined));
  async function identify(place: SkillPlace): Promise<FoundSkill[]> {
    const isTooLarge = (source.files.get(place.entry)?.size ?? 0) > limits.markdownBytes;
    const read = place.oneFile ? readDocument : readHead;
    const document = isTooLarge ? unreadDocument() : read(await source.read(place.entry));
    if (!isTooLarge && !isSkill(place, document)) return [];
    const folderName = folderNameOf(place, source.name);
    return [{ ...place, name: nameOf(document, folderName), folderName, document }];
  }
  return (await pMap(places, identify, { concurrency: 64 })).flat();
}
