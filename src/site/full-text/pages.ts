import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { escapeHtml } from '../../model/text.ts';
import { textOf } from '../../publish/bundle.ts';
import { encodePath } from '../../publish/routes.ts';
import { segmentWords } from '../../search/words.ts';
import type { Site } from '../site.ts';

/** What one page gives the index. It is the source, so that indexing can run beside rendering. */
export interface FullTextPage {
  /** From the site's top, so the index is the same under any base. */
  url: string;
  title: string;
  description: string;
  text: string;
  /** Set where `text` is Markdown. */
  document?: MarkdownDocument;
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
      document,
    });
  }
  return pages;
}

/** The page's words and headings as Pagefind takes them. Undefined where it has none. */
export function htmlOf({ title, description, text, document }: FullTextPage): string | undefined {
  const body = paragraph(description) + (document ? sectionsOf(document) : paragraph(text));
  const head = `<meta data-pagefind-meta="title[content]" content="${escapeHtml(title)}">`;
  return body ? `<html lang="en"><head>${head}</head><body>${body}</body></html>` : undefined;
}

function sectionsOf({ text, bodyStart, headings }: MarkdownDocument): string {
  let html = '';
  let from = bodyStart;
  for (const { start, end, anchor, text: title } of headings) {
    html += `${paragraph(withoutMarkup(text.slice(from, start)))}<h2 id="${escapeHtml(anchor)}">${words(title)}</h2>`;
    from = end;
  }
  return html + paragraph(withoutMarkup(text.slice(from)));
}

/** Close enough for an excerpt: fence lines, link addresses, rules, bullets, table bars and emphasis go. */
function withoutMarkup(markdown: string): string {
  return markdown
    .replace(/^[ \t>]{0,40}(```.*|~~~.*|[-|: ]{3,400}$|[-*+] (\[.\] )?)|\]\([^()\n]{0,400}\)|\|/gm, ' ')
    .replace(/\*\*|[`[\]]/g, '');
}

const words = (text: string) => escapeHtml(segmentWords(text));
const paragraph = (text: string) => (text.trim() ? `<p>${words(text)}</p>` : '');
