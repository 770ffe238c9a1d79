import type {
  Blockquote,
  Code,
  FootnoteDefinition,
  Heading,
  List,
  ListItem,
  Root,
  RootContent,
  Table,
} from 'mdast';
import { tokenizeHtml } from './tokens.ts';
import { isProhibition } from '../prohibition.ts';
import { plainText, walk } from '../tree.ts';
import { escapeHtml, truncate } from '../../model/text.ts';
import { isDiagram } from './figures.ts';
import type { RenderHooks } from './hooks.ts';
import { InlineRenderer } from './inline-renderer.ts';
import { proseLineId, withLineAnchors } from './line-anchors.ts';
import { anchorLink, attribute } from './link-tags.ts';
import { joinSiblings } from './raw-html.ts';

export interface OutlineEntry {
  level: number;
  id: string;
  text: string;
}

export interface BlockStyle {
  /** The level that the outermost headings get. */
  headingLevel: number;
  /** `checklist` makes list items tickable; `guardrails` calls out the ones that forbid something. */
  lists?: 'checklist' | 'guardrails';
}

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;

/** Renders one document to safe HTML, whole or a run of blocks at a time. */
export class BlockRenderer {
  readonly inline: InlineRenderer;
  /** The headings rendered so far. */
  readonly outline: OutlineEntry[] = [];
  readonly #hooks: RenderHooks;
  readonly #footnotes: FootnoteDefinition[] = [];
  readonly #usedDefinitions = new Set<string>();
  #style: BlockStyle = { headingLevel: 2 };
  #openDepths: number[] = [];
  #listDepth = 0;
  #quoteDepth = 0;

  constructor(tree: Root, hooks: RenderHooks) {
    this.#hooks = hooks;
    this.inline = new InlineRenderer(tree, hooks);
    walk(tree, (node) => {
      if (node.type === 'footnoteDefinition') this.#footnotes.push(node);
      if (node.type === 'linkReference' || node.type === 'imageReference')
        this.#usedDefinitions.add(node.identifier);
    });
  }

  render(nodes: RootContent[], style: BlockStyle): string {
    this.#style = style;
    this.#openDepths = [];
    return this.#blocks(nodes);
  }

  /** Call it last. Notes that nothing cites are shown too. */
  footnotes(): string {
    this.#style = { headingLevel: 3 };
    const numbers = this.inline.footnoteNumbers;
    const bodies = this.#footnotes.map((note) => ({ note, html: this.#blocks(note.children) }));
    const items = bodies
      .map(({ note, html }) => ({ html, number: numbers.get(note.identifier) }))
      .sort((left, right) => (left.number ?? bodies.length + 1) - (right.number ?? bodies.length + 1))
      .map(({ html, number }) => {
        if (number === undefined) return `<li>${html}</li>`;
        const back = ` <a href="#cite.${number}" aria-label="Back to citation ${number}">↩</a>`;
        return `<li id="note.${number}">${html.replace(/(<\/p>)?\n?$/, `${back}$&`)}</li>`;
      });
    return items.length > 0 ? `<ol class="footnotes">${items.join('')}</ol>` : '';
  }

  #blocks(nodes: RootContent[], tight = false): string {
    const parts = nodes.map((node) =>
      node.type === 'html' ? tokenizeHtml(node.value) : `${this.#block(node, tight)}\n`,
    );
    return joinSiblings(parts.flat(), this.#hooks);
  }

  #block(node: RootContent, tight: boolean): string {
    switch (node.type) {
      case 'paragraph':
        return tight
          ? this.inline.render(node.children)
          : `<p${this.#lineId(node)}>${this.inline.render(node.children)}</p>`;
      case 'heading':
        return this.#heading(node);
      case 'code':
        return this.#fence(node);
      case 'list':
        return this.#list(node);
      case 'table':
        return this.#table(node);
      case 'blockquote': {
        const id = this.#lineId(node);
        this.#quoteDepth++;
        const html = this.#quote(node, id);
        this.#quoteDepth--;
        return html;
      }
      case 'thematicBreak':
        return '<hr>';
      case 'footnoteDefinition':
        return '';
      case 'definition': {
        // An agent reads a definition that nothing uses, so a reviewer must be able to as well.
        if (this.#usedDefinitions.delete(node.identifier)) return '';
        return `<p class="comment">${escapeHtml(`[${node.label}]: ${node.url} ${node.title ?? ''}`)}</p>`;
      }
      default:
        return escapeHtml(plainText(node));
    }
  }

  /** Only the outermost blocks have one, which keeps pages light. */
  #lineId(node: RootContent, listDepth = 0): string {
    const line = node.position?.start.line;
    const isOutermost = this.#listDepth === listDepth && this.#quoteDepth === 0;
    return attribute('id', line && isOutermost ? proseLineId(line) : undefined);
  }

  /** Levels are closed up, so that a jump from `##` to `####` leaves no gap for a screen reader. */
  #heading(node: Heading): string {
    this.#openDepths = [...this.#openDepths.filter((depth) => depth < node.depth), node.depth];
    const level = Math.min(6, this.#style.headingLevel + this.#openDepths.length - 1);
    const id = node.data?.anchor ?? '';
    const text = plainText(node).trim();
    const html = this.inline.render(node.children);
    if (!text) return `<p${attribute('id', id)}>${html}</p>`;
    if (!id) return `<h${level}>${html}</h${level}>`;
    if (this.#quoteDepth === 0) this.outline.push({ level, id, text });
    return `<h${level}${attribute('id', id)}>${html}${anchorLink(id)}</h${level}>`;
  }

  #fence(node: Code): string {
    const figure = this.#hooks.figures?.get(node);
    if (!figure) return this.#code(node);
    if (!isDiagram(node)) return `<div${this.#lineId(node)}>${figure}</div>`;
    const source = `<details><summary>Diagram source</summary>${this.#code(node)}</details>`;
    return `<div class="figure">${figure}${source}</div>`;
  }

  #code(node: Code): string {
    const { value, lang, meta, position } = node;
    const label = [lang, meta].filter(Boolean).join(' ');
    const html = this.#hooks.highlight(value, lang ?? '') ?? escapeHtml(value);
    const caption = label && `<span class="code-label">${escapeHtml(label)}</span>`;
    const { start, end } = position ?? {};
    // Indented code has no opening line, so its first line has the id that the block would.
    const hasFence = start && end && end.line - start.line >= value.split('\n').length;
    const lines = start ? withLineAnchors(html, proseLineId, start.line + (hasFence ? 1 : 0)) : html;
    return `<div class="code"${hasFence ? this.#lineId(node) : ''}>${caption}<pre tabindex="0"><code>${lines}</code></pre></div>`;
  }

  #list(node: List): string {
    const tight = !node.spread && !node.children.some((item) => item.spread);
    const treatment = this.#listDepth === 0 ? this.#style.lists : undefined;
    this.#listDepth++;
    const items = node.children.map((item) => this.#item(item, tight, treatment)).join('');
    this.#listDepth--;
    return node.ordered
      ? `<ol${attribute('start', node.start === 1 ? undefined : node.start)}>${items}</ol>`
      : `<ul>${items}</ul>`;
  }

  #item(item: ListItem, tight: boolean, treatment: BlockStyle['lists']): string {
    const html = this.#blocks(item.children, tight);
    const lead = () => plainText(item.children[0] ?? item);
    if (typeof item.checked === 'boolean' || treatment === 'checklist') {
      const state = `${item.checked ? ' checked' : ''}${this.#style.lists === 'checklist' ? '' : ' disabled'}`;
      const label = attribute('aria-label', truncate(lead(), 80) || 'Task');
      return `<li class="task"${this.#lineId(item, 1)}><input type="checkbox"${state}${label}> ${html}</li>`;
    }
    return `<li${treatment === 'guardrails' && isProhibition(lead()) ? ' class="never"' : ''}${this.#lineId(item, 1)}>${html}</li>`;
  }

  #table({ children: rows, align }: Table): string {
    const width = rows[0]?.children.length ?? 0;
    const [head = '', ...body] = rows.map((row, rowIndex) => {
      const cells = row.children;
      // GitHub drops the cells past the header's width. They are kept, since an agent reads them.
      const html = Array.from({ length: Math.max(width, cells.length) }, (_, index) => {
        const content = this.inline.render(cells[index]?.children ?? []);
        const tag = rowIndex === 0 && content ? 'th' : 'td';
        return `<${tag}${attribute('align', align?.[index])}>${content}</${tag}>`;
      });
      return `<tr${this.#lineId(row)}>${html.join('')}</tr>\n`;
    });
    return `<div class="table" tabindex="0"><table><thead>${head}</thead><tbody>${body.join('')}</tbody></table></div>`;
  }

  #quote({ children }: Blockquote, id: string): string {
    const [paragraph, ...others] = children;
    const [lead, ...after] = paragraph?.type === 'paragraph' ? paragraph.children : [];
    const alert = lead?.type === 'text' ? ALERT.exec(lead.value) : null;
    if (!alert || lead?.type !== 'text') return `<blockquote${id}>${this.#blocks(children)}</blockquote>`;
    const kind = (alert[1] ?? '').toLowerCase();
    const value = lead.value.slice(alert[0].length);
    const rest = !value && after[0]?.type === 'break' ? after.slice(1) : after;
    const first = this.inline.render([{ ...lead, value }, ...rest]);
    const body = (first && `<p>${first}</p>`) + this.#blocks(others);
    return `<div class="callout ${kind}"${id}><p class="callout-title">${kind}</p>${body}</div>`;
  }
}
