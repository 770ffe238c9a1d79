import { searchableText } from '../../markdown/strip-markup.ts';
import { escapeHtml } from '../../model/text.ts';
import { LINE_MARK } from '../../search/passages.ts';
import { segmentWords } from '../../search/words.ts';
import type { FullTextPage, Outline } from './pages.ts';

/** The page's words and headings as Pagefind takes them. Undefined where it has none. */
export function htmlOf({ title, skill, description, text, form }: FullTextPage): string | undefined {
  const content = form === 'html' ? text : form === 'lines' ? linesOf(text) : sectionsOf(text, form);
  const body = paragraph(description) + content;
  const filter = skill ? `<meta data-pagefind-filter="skill[content]" content="${escapeHtml(skill)}">` : '';
  const head = `<meta data-pagefind-meta="title[content]" content="${escapeHtml(title)}">${filter}`;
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

function linesOf(text: string): string {
  const lines = words(text).split(/\r\n?|\n/);
  return text.trim() ? `<p>${lines.map((line) => line.trim() + LINE_MARK).join(' ')}</p>` : '';
}

/** Pagefind would take a zero-width space as the only gap between words. */
const words = (text: string) =>
  escapeHtml(segmentWords(text.replaceAll(LINE_MARK, ' ').replaceAll('\u200b', '')));
const paragraph = (text: string) => (text.trim() ? `<p>${words(text)}</p>` : '');
