import { decodeHTML } from 'entities';
import { createHighlighter } from '../../markdown/html/highlight.ts';
import { escapeHtml } from '../../model/text.ts';
import type { Destinations } from '../../markdown/html/link-tags.ts';
import type { RenderedDocument } from '../documents/render-document.ts';

/** Points the links and images of a compiled guide at the site's pages. */
export function withDestinations(html: string, { hrefs, images }: Destinations): string {
  return html.replace(/ (href|src)="([^"]*)"/g, (written, name: string, value: string) => {
    const address = name === 'href' ? hrefs.get(`link ${decodeHTML(value)}`) : images.get(decodeHTML(value));
    return address === undefined ? written : ` ${name}="${escapeHtml(address)}"`;
  });
}

/** Gives what MDX made the shape and the markup of a rendered Markdown file. */
export function documentFromHtml(html: string): RenderedDocument {
  const headings = Array.from(
    html.matchAll(/<h([1-6]) id="([^"]*)">(.*?)<\/h\1>/gs),
    ([whole, level, id = '', inner = '']) => ({
      whole,
      level: Number(level),
      id: decodeHTML(id),
      html: inner,
      text: decodeHTML(inner.replace(/<[^>]*>/g, '')),
    }),
  );
  const title = headings[0]?.level === 1 ? headings.shift() : undefined;
  const body = withAlerts(withSiteCode(html.replace(title?.whole ?? '', '')));
  return {
    title,
    html: withSiteTables(body),
    outline: headings.map(({ level, id, text }) => ({ level, id, text })),
  };
}

function withSiteCode(html: string): string {
  const highlight = createHighlighter();
  return html.replace(/<pre>(.*?)<\/pre>/gs, (_, inner: string) => {
    const [, label, code = ''] = /^<code class="language-([^"]+)">([^<]*)<\/code>$/.exec(inner) ?? [];
    const coloured = label && `<code>${highlight(decodeHTML(code), label) ?? code}</code>`;
    const caption = label ? `<span class="code-label">${label}</span>` : '';
    return `<div class="code">${caption}<pre tabindex="0">${coloured ?? inner}</pre></div>`;
  });
}

/** A quote that opens with `[!NOTE]` or the like becomes a callout, as in Markdown. */
function withAlerts(html: string): string {
  const closings: string[] = [];
  const QUOTE =
    /<blockquote\b[^>]*>(?:\s*<p>\[!(note|tip|important|warning|caution)\]\s*(?:<br\s*\/?>)?(<\/p>)?)?|<\/blockquote>/gi;
  return html.replace(QUOTE, (tag, kind: string | undefined, isAlone: string | undefined) => {
    if (tag.startsWith('</')) return closings.pop() ?? tag;
    closings.push(kind ? '</div>' : '</blockquote>');
    const name = kind?.toLowerCase();
    return name
      ? `<div class="callout ${name}"><p class="callout-title">${name}</p>${isAlone ? '' : '<p>'}`
      : tag;
  });
}

/** MDX aligns cells with style attributes, which the site's security policy forbids. */
function withSiteTables(html: string): string {
  return html
    .replace(/ style="text-align: ?(left|center|right);?"/g, ' align="$1"')
    .replace(/<table>.*?<\/table>/gs, '<div class="table" tabindex="0">$&</div>');
}
