import { createRequire } from 'node:module';
import type { Definition, PhrasingContent, Root } from 'mdast';
import { tokenizeHtml } from './tokens.ts';
import { MAY_REFER, MENTION } from '../references.ts';
import { definitionsIn, plainText } from '../tree.ts';
import { parseWikilink, WIKILINK } from '../wikilinks.ts';
import type { Reference } from '../../model/document.ts';
import { escapeHtml } from '../../model/text.ts';
import type { RenderHooks } from './hooks.ts';
import { attribute, linkTags, type ImageFacts } from './link-tags.ts';
import { joinSiblings } from './raw-html.ts';

/** In order: a wikilink, a pseudo tag on a line of its own, one inside a line, and a skill's name. */
const SPECIAL_TEXT = new RegExp(
  `${WIKILINK.source}|(^<\\/?[A-Za-z][^<>\\n]{0,200}>$)|(<\\/?[A-Za-z][^<>\\n]{0,200}>)|${MENTION.source}`,
  'gm',
);

/** Renders what lies inside a paragraph, heading or table cell. */
export class InlineRenderer {
  /** Footnote identifiers, numbered in the order that the page cites them. */
  readonly footnoteNumbers = new Map<string, number>();
  readonly #hooks: RenderHooks;
  readonly #definitions: Map<string, Definition>;
  #insideLink = false;

  constructor(tree: Root, hooks: RenderHooks) {
    this.#hooks = hooks;
    this.#definitions = definitionsIn(tree);
  }

  render(nodes: PhrasingContent[]): string {
    if (!nodes.some((node) => node.type === 'html')) return nodes.map((node) => this.#node(node)).join('');
    const parts = nodes.map((node) => (node.type === 'html' ? tokenizeHtml(node.value) : this.#node(node)));
    return joinSiblings(parts.flat(), this.#hooks);
  }

  #node(node: PhrasingContent): string {
    switch (node.type) {
      case 'text':
        return this.#text(withEmoji(node.value));
      case 'inlineCode':
        return this.#maybeLinked('code', node.value, `<code>${escapeHtml(node.value)}</code>`);
      case 'inlineMath': {
        const [opening, closing] = node.data?.marks ?? ['$', '$'];
        return this.#hooks.figures?.get(node) ?? `<code>${opening}${escapeHtml(node.value)}${closing}</code>`;
      }
      case 'strong':
        return `<strong>${this.#strong(node.children)}</strong>`;
      case 'emphasis':
        return `<em>${this.render(node.children)}</em>`;
      case 'delete':
        return `<del>${this.render(node.children)}</del>`;
      case 'break':
        return '<br>';
      case 'link':
        return this.#link(node, node.children);
      case 'linkReference':
        return this.#link(this.#definitions.get(node.identifier) ?? { url: '' }, node.children);
      case 'image':
        return this.#image(node);
      case 'imageReference':
        return this.#image({ url: '', ...this.#definitions.get(node.identifier), alt: node.alt });
      case 'footnoteReference':
        return this.#citation(node.identifier);
      default:
        return escapeHtml(plainText(node));
    }
  }

  #text(value: string): string {
    if (!MAY_REFER.test(value) && !value.includes('<')) return escapeHtml(value);
    let html = '';
    let end = 0;
    for (const match of value.matchAll(SPECIAL_TEXT)) {
      const [written, wikilink, tagLine, tag] = match;
      html += escapeHtml(value.slice(end, match.index));
      end = match.index + written.length;
      if (tagLine ?? tag) {
        html += `<span class="placeholder${tagLine ? ' own-line' : ''}">${escapeHtml(written)}</span>`;
      } else if (wikilink === undefined) html += this.#maybeLinked('mention', written, escapeHtml(written));
      else {
        const label = escapeHtml(parseWikilink(wikilink).label);
        html += this.#maybeLinked('wikilink', wikilink, label, escapeHtml(written));
      }
    }
    return html + escapeHtml(value.slice(end));
  }

  #strong(children: PhrasingContent[]): string {
    const [only] = children;
    const html = this.render(children);
    if (children.length > 1 || only?.type !== 'text') return html;
    return this.#maybeLinked('strong', only.value, escapeHtml(only.value), html);
  }

  #maybeLinked(kind: Reference['kind'], value: string, label: string, otherwise?: string): string {
    if (this.#insideLink || (kind !== 'wikilink' && value.includes(' '))) return otherwise ?? label;
    return this.#hooks.leaveOpen({ part: 'name', kind, value, label, otherwise });
  }

  #image({ url, alt, title }: ImageFacts): string {
    return this.#hooks.leaveOpen({ part: 'image', image: { url, alt, title }, insideLink: this.#insideLink });
  }

  #link({ url, title }: { url: string; title?: string | null }, children: PhrasingContent[]): string {
    if (this.#insideLink) return this.render(children);
    this.#insideLink = true;
    const label = this.render(children) || escapeHtml(url);
    this.#insideLink = false;
    return linkTags(url, attribute('title', title), this.#hooks.leaveOpen).join(label);
  }

  #citation(identifier: string): string {
    const isFirst = !this.footnoteNumbers.has(identifier);
    const number = this.footnoteNumbers.get(identifier) ?? this.footnoteNumbers.size + 1;
    this.footnoteNumbers.set(identifier, number);
    const id = isFirst ? ` id="cite.${number}"` : '';
    return `<sup><a href="#note.${number}"${id} aria-label="Footnote ${number}">${number}</a></sup>`;
  }
}

const require = createRequire(import.meta.url);
const SHORTCODE = /:(?<![A-Za-z0-9]:)([a-z0-9_+-]{1,50}):(?![A-Za-z0-9])/g;

/** `:white_check_mark:` as GitHub shows it. The table of names is loaded only for text that has such a code. */
function withEmoji(text: string): string {
  return text.replace(SHORTCODE, (written, name: string) => {
    const { nameToEmoji } = require('gemoji') as typeof import('gemoji');
    return Object.hasOwn(nameToEmoji, name) ? (nameToEmoji[name] ?? written) : written;
  });
}
