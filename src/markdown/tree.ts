import type { Definition, Nodes, Parents, Root } from 'mdast';
import type { Span } from '../model/position.ts';
import { isRenderedTag } from './html/tags.ts';

/** V8 copies a shorter one. */
const SHORTEST_SLICE = 13;

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/**
 * `value` again, but cut from the file's `text` where it can be. The parser's strings are slices of
 * its own copy of the file, and V8 keeps that whole copy for as long as any one of them lives.
 */
export function detached(value: string, text: string, { start, end }: Span): string {
  if (value.length < SHORTEST_SLICE) return value;
  const source = text.slice(start, end);
  const at = source.indexOf(value);
  return at === -1 ? Buffer.from(value).toString() : source.slice(at, at + value.length);
}

/** Visits each node before its children; returning false skips those. */
export function walk(node: Nodes, visit: (node: Nodes, parent?: Parents) => unknown, parent?: Parents): void {
  if (visit(node, parent) === false || !('children' in node)) return;
  for (const child of node.children) walk(child, visit, node);
}

/** The words that a reader sees. */
export function plainText(node: Nodes): string {
  if (node.type === 'html')
    return isRenderedTag(/^<\/?([\w-]+)/.exec(node.value)?.[1] ?? 'p') ? '' : node.value;
  if (node.type === 'break') return ' ';
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}

/** By identifier. The first of two wins, as CommonMark says. */
export function definitionsIn(tree: Root): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  walk(tree, (node) => {
    if (node.type === 'definition' && !definitions.has(node.identifier))
      definitions.set(node.identifier, node);
    return node.type !== 'paragraph' && node.type !== 'table';
  });
  return definitions;
}
