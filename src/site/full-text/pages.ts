import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { textOf } from '../../publish/bundle.ts';
import { encodePath } from '../../publish/routes.ts';
import type { Site } from '../site.ts';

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

export async function fullTextPages(skill: Skill, { library, addresses }: Site): Promise<FullTextPage[]> {
  const pages = [];
  for (const file of skill.files.filter(isIndexed)) {
    const { document, path, location } = file;
    const isEntry = path === skill.entry.path;
    pages.push({
      url: `/${encodePath(addresses.fileAddress(skill, file))}`,
      title: isEntry ? skill.name : `${skill.name} › ${path}`,
      description: isEntry ? skill.description : '',
      text: document?.text ?? textOf(await library.read(location)) ?? '',
      outline: document && { bodyStart: document.bodyStart, headings: document.headings },
    });
  }
  return pages;
}
