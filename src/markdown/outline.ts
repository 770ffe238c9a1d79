import type { Root, RootContent } from 'mdast';
import type { Block, MarkdownDocument } from '../model/document.ts';
import { fenceFault } from './fences.ts';
import { tokenizeHtml } from './html/tokens.ts';
import { detached, plainText, spanOf, walk } from './tree.ts';

export type Outline = Pick<MarkdownDocument, 'headings' | 'blocks' | 'anchors' | 'comments' | 'fences'>;

const HOLD_ONLY_TEXT = new Set(['paragraph', 'table', 'heading']);

export function outlineOf(tree: Root, source: string): Outline {
  const outline: Outline = {
    headings: [],
    blocks: tree.children.map(blockOf),
    anchors: new Set(),
    comments: [],
    fences: [],
  };
  walk(tree, (node, parent) => {
    if (node.type === 'heading') {
      const { start, end } = spanOf(node);
      const anchor = detached(node.data?.anchor ?? '', source, { start, end });
      const text = detached(plainText(node).trim(), source, { start, end });
      outline.headings.push({ start, end, depth: node.depth, text, anchor, topLevel: parent === tree });
      outline.anchors.add(anchor);
    } else if (node.type === 'code') {
      const { start, end } = spanOf(node);
      const language = detached(node.lang ?? '', source, { start, end });
      const fault = fenceFault(node, source);
      outline.fences.push({ start, end, language, ...(fault && { fault }) });
    } else if (node.type === 'html') {
      const html = detached(node.value, source, spanOf(node));
      for (const { kind, name, raw, offset, attributes } of tokenizeHtml(html)) {
        const start = spanOf(node).start + offset;
        const id = attributes.get('id') ?? (name === 'a' ? attributes.get('name') : undefined);
        if (id) outline.anchors.add(id);
        if (kind !== 'comment') continue;
        outline.comments.push({
          start,
          end: start + raw.length,
          text: raw.replace(/^<!--|-->$/g, '').trim(),
        });
      }
    }
    // Only a tag can matter inside these, and they hold most of a file's nodes.
    return !HOLD_ONLY_TEXT.has(node.type) || source.slice(spanOf(node).start, spanOf(node).end).includes('<');
  });
  return outline;
}

function blockOf(node: RootContent): Block {
  const { start, end } = spanOf(node);
  if (node.type !== 'list') return { type: node.type, start, end };
  const items = node.children.map((item) => {
    const { start, end } = spanOf(item);
    return { start, end, checked: item.checked ?? undefined };
  });
  return { type: 'list', start, end, ordered: node.ordered === true, items };
}
