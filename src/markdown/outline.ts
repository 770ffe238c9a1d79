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
      outline.headings.push({ ...spanOf(node), depth: node.depth, text, anchor, topLevel: parent === tree });
      outline.anchors.add(anchor);
    } else if (node.type === 'code') {
      outline.fences.push({ ...spanOf(node), language: node.lang ?? '' });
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
  if (node.type !== 'list') return { type: node.type, ...spanOf(node) };
  const items = node.children.map((item) => ({ ...spanOf(item), checked: item.checked ?? undefined }));
  return { type: 'list', ...spanOf(node), ordered: node.ordered === true, items };
}
