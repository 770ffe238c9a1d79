import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { textOf } from '../../publish/bundle.ts';
import { encodePath, fileAddress } from '../../publish/addresses.ts';
import { bytesAt, documentText } from '../../publish/file-content.ts';
import type { PublishedLibrary } from '../../publish/published-library.ts';
import { recipe, type Planned } from '../../publish/recipe.ts';

export type Outline = Pick<MarkdownDocument, 'bodyStart' | 'headings'>;

/** What one page gives the index. It is the source, so that indexing can run beside rendering. */
export interface FullTextPage {
  /** From the site's top, so the index is the same under any base. */
  url: string;
  title: string;
  description: string;
  text: string;
  /** Set where `text` is Markdown. */
  outline?: Outline;
}

export const isIndexed = (file: SkillFile) =>
  file.document !== undefined || file.size <= limits.shownTextBytes;

const fileText = recipe('file text', (bytes: Uint8Array) => textOf(bytes) ?? '');

export function fullTextPages(skill: Skill, library: PublishedLibrary): Planned<FullTextPage>[] {
  return skill.files.filter(isIndexed).map((file) => {
    const { document, path, location } = file;
    const isEntry = path === skill.entry.path;
    return {
      url: `/${encodePath(fileAddress(skill, file))}`,
      title: isEntry ? skill.name : `${skill.name} › ${path}`,
      description: isEntry ? skill.description : '',
      text: document ? documentText(document) : fileText(bytesAt(library, location)),
      outline: document && { bodyStart: document.bodyStart, headings: document.headings },
    };
  });
}
