import { escapeHtml } from '../../model/text.ts';
import { segmentWords } from '../../search/words.ts';
import type { FullTextPage, Outline } from './pages.ts';

/** The page's words and headings as Pagefind takes them. Undefined where it has none. */
export function htmlOf({ title, description, text, outline }: FullTextPage): string | undefined {
  const body = paragraph(description) + (outline ? sectionsOf(text, outline) : paragraph(text));
  const head = `<meta data-pagefind-meta="title[content]" content="${escapeHtml(title)}">`;
  return body ? `<html lang="en"><head>${head}</head><body>${body}</body></html>` : undefined;
}

function sectionsOf(text: string, { bodyStart, headings }: Outline): string {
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
