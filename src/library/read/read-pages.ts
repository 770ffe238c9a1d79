// The Markdown that belongs to no skill. Its links are not resolved.
import type { FileSource } from '../../files/file-source.ts';
import { unreadDocument } from '../../markdown/read-document.ts';
import { sha256 } from '../../model/hashes.ts';
import type { Library } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import type { MarkdownFile } from '../../model/skill.ts';
import { guideLocations } from '../guides.ts';
import type { DocumentReader } from './document-reader.ts';

export async function readPages(
  source: FileSource,
  library: Pick<Library, 'config' | 'hasConfigFile' | 'locations'>,
  read: DocumentReader,
): Promise<Pick<Library, 'readme' | 'guides'>> {
  async function page(location: string): Promise<MarkdownFile> {
    const { size = 0, executable = false } = source.files.get(location) ?? {};
    const bytes = size > limits.markdownBytes ? undefined : await source.read(location);
    const document = bytes
      ? read(bytes, sha256(bytes))
      : unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
    return { path: location, location, size, executable, document, links: [] };
  }
  const readme = library.config.readme && [...source.files.keys()].find((each) => /^readme\.md$/i.test(each));
  return {
    readme: readme ? await page(readme) : undefined,
    guides: await Promise.all(guideLocations(library).found.map(page)),
  };
}
