import type { MarkdownDocument } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { escapeHtml } from '../model/text.ts';
import { textOf } from '../publish/bundle.ts';
import { encodePath } from '../publish/routes.ts';
import { segmentWords } from '../search/words.ts';
import type { Site } from './site.ts';

export interface FullTextPage {
  /** From the site's top, so the index is the same under any base. */
  url: string;
  content: string;
}

/**
 * The words and headings of each of a skill's pages, for Pagefind. They come from the source, not from the
 * finished pages, so that indexing runs beside rendering and sees none of the site's own words.
 */
export async function fullTextPages(skill: Skill, { library, addresses }: Site): Promise<FullTextPage[]> {
  async function bodyOf(file: SkillFile): Promise<string> {
    if (file.document)
      return (file === skill.entry ? paragraph(skill.description) : '') + sectionsOf(file.document);
    const text = file.size <= limits.shownTextBytes && textOf(await library.read(file.location));
    return text ? paragraph(text) : '';
  }

  const pages = [];
  for (const file of skill.files) {
    const body = await bodyOf(file);
    const title = file === skill.entry ? skill.name : `${skill.name} › ${file.path}`;
    const head = `<meta data-pagefind-meta="title[content]" content="${escapeHtml(title)}">`;
    const content = `<html lang="en"><head>${head}</head><body>${body}</body></html>`;
    if (body) pages.push({ url: `/${encodePath(addresses.fileAddress(skill, file))}`, content });
  }
  return pages;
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
