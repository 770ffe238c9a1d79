import { searchableText } from '../../markdown/strip-markup.ts';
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
    html += `${paragraph(searchableText(text.slice(from, start)))}<h2 id="${escapeHtml(anchor)}">${words(title)}</h2>`;
    from = end;
  }
  return html + paragraph(searchableText(text.slice(from)));
}

const words = (text: string) => escapeHtml(segmentWords(text));
const paragraph = (text: string) => (text.trim() ? `<p>${words(text)}</p>` : '');
