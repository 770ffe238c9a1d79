import { decodeHTML } from 'entities';
import { withThemedImages } from './pictures.ts';
import { isRenderedTag, VOID_TAGS } from './tags.ts';
import type { HtmlToken } from './tokens.ts';
import { limits } from '../../model/limits.ts';
import { escapeHtml } from '../../model/text.ts';
import type { RenderHooks } from './hooks.ts';
import { attribute, linkTags } from './link-tags.ts';

/** The page's own ids all hold a dot, so one that passes this can never take theirs. */
const AUTHORS_ID = /^[\p{L}\p{N}\p{M}_:-]+$/u;
const MAY_STAY_OPEN = new Set(['p', 'li', 'dd', 'dt', 'tr', 'td', 'th', 'thead', 'tbody', 'tfoot']);
const NEEDS_ANCESTOR: Record<string, RegExp | undefined> = {
  summary: /^details$/,
  figcaption: /^figure$/,
  li: /^[uo]l$/,
  ...Object.fromEntries(['dd', 'dt'].map((name) => [name, /^dl$/])),
  ...Object.fromEntries(
    ['caption', 'thead', 'tbody', 'tfoot', 'tr', 'td', 'th'].map((name) => [name, /^table$/]),
  ),
};
const RENAMED: Record<string, string | undefined> = { h1: 'h2', center: 'div', picture: 'span' };

/**
 * Joins siblings: strings that are safe HTML already, and tokens of the author's raw HTML.
 * A tag is written afresh from an allow-list, and only when it closes among the same siblings;
 * any other is shown as text, which is what a `<placeholder>` needs.
 */
export function joinSiblings(written: (string | HtmlToken)[], hooks: RenderHooks): string {
  const parts = withThemedImages(written);
  const ends = pairTags(parts.filter((part) => typeof part !== 'string'));
  const open: { name: string; end: HtmlToken; closing: string }[] = [];
  let html = '';
  for (const part of parts) {
    if (typeof part === 'string') html += part;
    else if (part.kind === 'text') html += escapeHtml(decodeHTML(part.raw));
    else if (part.kind === 'comment') html += `<span class="comment">${escapeHtml(part.raw)}</span>`;
    else if (open.at(-1)?.end === part) {
      while (open.at(-1)?.end === part) html += open.pop()?.closing;
    } else if (part.kind === 'open' && VOID_TAGS.has(part.name)) {
      html += voidTag(
        part,
        open.some(({ name }) => name === 'a'),
        hooks,
      );
    } else {
      const end = ends.get(part);
      const ancestor = end && NEEDS_ANCESTOR[part.name];
      if (end && (!ancestor || open.some(({ name }) => ancestor.test(name)))) {
        const [opening, closing] = tagsFor(part, hooks);
        open.push({ name: part.name, end, closing: end.name === part.name ? closing : '' });
        html += opening;
      } else html += `<span class="placeholder">${escapeHtml(part.raw)}</span>`;
    }
  }
  return html;
}

/** From each opening tag to the closing tag that ends it. */
function pairTags(tokens: HtmlToken[]): Map<HtmlToken, HtmlToken> {
  const ends = new Map<HtmlToken, HtmlToken>();
  const open: HtmlToken[] = [];
  for (const token of tokens) {
    if (!isRenderedTag(token.name) || VOID_TAGS.has(token.name)) continue;
    if (token.kind === 'open') {
      if (open.length < limits.treeDepth) open.push(token);
      continue;
    }
    const index = open.findLastIndex(({ name }) => name === token.name);
    for (const opened of index === -1 ? [] : open.splice(index)) {
      if (opened.name === token.name || MAY_STAY_OPEN.has(opened.name)) ends.set(opened, token);
    }
  }
  return ends;
}

function voidTag(token: HtmlToken, insideLink: boolean, hooks: RenderHooks): string {
  const { name, attributes, raw } = token;
  if (name !== 'img') return `<${name}>`;
  const url = attributes.get('src');
  if (!url) return `<span class="placeholder">${escapeHtml(raw)}</span>`;
  const [alt, title, width, height, scheme] = ['alt', 'title', 'width', 'height', 'data-scheme'].map((key) =>
    attributes.get(key),
  );
  return hooks.leaveOpen({ part: 'image', image: { url, alt, title, width, height, scheme }, insideLink });
}

function tagsFor({ name, attributes }: HtmlToken, hooks: RenderHooks): [string, string] {
  const id = attributes.get('id') ?? (name === 'a' ? attributes.get('name') : undefined);
  const idAttribute = attribute('id', AUTHORS_ID.test(id ?? '') ? id : undefined);
  const href = attributes.get('href');
  const title = attribute('title', attributes.get('title'));
  if (name === 'a' && href) return linkTags(href, title + idAttribute, hooks.leaveOpen);
  const matching = (key: string, pattern: RegExp) => attribute(key, attributes.get(key)?.match(pattern)?.[0]);
  const tag = name === 'a' ? 'span' : (RENAMED[name] ?? name);
  const opening = [
    `<${tag}${idAttribute}${title}`,
    name === 'center' ? ' align="center"' : matching('align', /^(left|center|right)$/),
    ...['colspan', 'rowspan', 'start'].map((key) => matching(key, /^\d{1,3}$/)),
    name === 'details' && attributes.has('open') ? ' open' : '',
    name === 'pre' ? ' tabindex="0">' : '>',
  ].join('');
  return name === 'table'
    ? [`<div class="table" tabindex="0">${opening}`, '</table></div>']
    : [opening, `</${tag}>`];
}
