import type { FileSource } from '../../files/file-source.ts';
import { unreadDocument } from '../../markdown/read-document.ts';
import { sha256 } from '../../model/hashes.ts';
import { limits } from '../../model/limits.ts';
import type { MarkdownFile } from '../../model/skill.ts';
import type { DocumentReader } from './document-reader.ts';

/** The README at the library's top. Its links are not resolved. */
export async function readReadme(
  source: FileSource,
  read: DocumentReader,
): Promise<MarkdownFile | undefined> {
  const [location, entry] = [...source.files].find(([location]) => /^readme\.md$/i.test(location)) ?? [];
  if (location === undefined || !entry) return undefined;
  const bytes = entry.size > limits.markdownBytes ? undefined : await source.read(location);
  const document = bytes
    ? read(bytes, sha256(bytes))
    : unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
  return { path: location, location, size: entry.size, executable: entry.executable, document, links: [] };
}
