import { posix } from 'node:path';
import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import { readHead, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Fact } from '../../model/facts.ts';
import { limits } from '../../model/limits.ts';
import { type LibraryPath } from '../../model/paths.ts';
import { isSkillFile } from '../discover/discovery.ts';
import { bytesHoldMark, internalMarkOf, isUndecoded } from './internal-mark.ts';
import type { ParsedSkills } from './parse-skills.ts';

/**
 * A SKILL.md keeps its folder private even where it makes no skill: under another skill's `examples/`, outside the
 * roots, or as a copy that is not shown. The few that were not parsed as skills are read here. One that git ignores is private too.
 */
export async function privateFolderFacts(source: FileSource, parsed: ParsedSkills): Promise<Fact[]> {
  async function documentAt(location: LibraryPath): Promise<MarkdownDocument> {
    const entry = parsed.byLocation.get(posix.dirname(location))?.entry;
    if (entry?.location === location) return entry.document;
    if ((source.files.get(location)?.size ?? 0) > limits.markdownBytes) return unreadDocument();
    return source.read(location).then(readHead, () => unreadDocument());
  }
  async function factsAt(location: LibraryPath): Promise<Fact[]> {
    const document = await documentAt(location);
    const isReadable = (source.files.get(location)?.size ?? 0) <= limits.fileBytes;
    const isMarked = isUndecoded(document)
      ? !isReadable || (await source.read(location).then(bytesHoldMark, () => true))
      : internalMarkOf(document);
    return isMarked ? [{ kind: 'private-folder', location }] : [];
  }

  const locations = [...source.files.keys()].filter(isSkillFile);
  const ignored = (source.ignoredSkills ?? []).map((location): Fact => ({
    kind: 'private-folder',
    location,
  }));
  return [...ignored, ...(await pMap(locations, factsAt, { concurrency: 64 })).flat()];
}
