import type { FileSource } from '../../files/file-source.ts';
import { codeOf } from '../../model/errors.ts';
import { sha256 } from '../../model/hashes.ts';
import { limits } from '../../model/limits.ts';
import { isMediaName } from '../../model/media.ts';
import type { SkillFile } from '../../model/skill.ts';
import { decodeUtf8 } from '../../model/utf8.ts';

export type FileContent = Pick<SkillFile, 'digest' | 'text'>;

/** What is kept of a file that is not parsed as Markdown. Empty if it is a large picture or the like, or cannot be read. */
export async function readContent(
  source: Pick<FileSource, 'read'>,
  { location, size }: Pick<SkillFile, 'location' | 'size'>,
): Promise<FileContent> {
  const isLarge = size > limits.textBytes;
  if (size > limits.fileBytes || (isLarge && isMediaName(location))) return {};
  const bytes = await source.read(location).catch((error: unknown) => {
    if (codeOf(error) === undefined) throw error;
  });
  if (!bytes) return {};
  const text = isLarge || bytes.includes(0) ? undefined : decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  return { digest: sha256(bytes), ...(text !== undefined && { text }) };
}
