import { decodeHTML } from 'entities';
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
  const body = html
    .replace(title?.whole ?? '', '')
    .replace(/<pre>.*?<\/pre>/gs, (block) => `<div class="code"><pre tabindex="0"${block.slice(4)}</div>`);
  return {
    title,
    html: withSiteTables(body),
    outline: headings.map(({ level, id, text }) => ({ level, id, text })),
  };
}

/** MDX aligns cells with style attributes, which the site's security policy forbids. */
function withSiteTables(html: string): string {
  return html
    .replace(/ style="text-align: ?(left|center|right);?"/g, ' align="$1"')
    .replace(/<table>.*?<\/table>/gs, '<div class="table" tabindex="0">$&</div>');
}
