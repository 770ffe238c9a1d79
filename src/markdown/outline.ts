import type { Root, RootContent } from 'mdast';
import type { Block, MarkdownDocument } from '../model/document.ts';
import { tokenizeHtml } from './html-tokens.ts';
import { plainText, spanOf, walk } from './tree.ts';

export type Outline = Pick<MarkdownDocument, 'headings' | 'blocks' | 'anchors' | 'comments' | 'fences'>;

export function outlineOf(tree: Root): Outline {
  const outline: Outline = {
    headings: [],
    blocks: tree.children.map(blockOf),
    anchors: new Set(),
    comments: [],
    fences: [],
  };
  walk(tree, (node, parent) => {
    if (node.type === 'heading') {
      const anchor = node.data?.anchor ?? '';
      const text = plainText(node).trim();
      const { start, end } = spanOf(node);
      outline.headings.push({ start, end, depth: node.depth, text, anchor, topLevel: parent === tree });
      outline.anchors.add(anchor);
    } else if (node.type === 'code') {
      const { start, end } = spanOf(node);
      outline.fences.push({ start, end, language: node.lang ?? '' });
    } else if (node.type === 'html') {
      for (const { kind, name, raw, offset, attributes } of tokenizeHtml(node.value)) {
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
