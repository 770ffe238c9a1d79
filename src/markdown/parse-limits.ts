import type { Nodes, Root } from 'mdast';
import type { MarkdownLimit } from '../model/document.ts';
import { limits } from '../model/limits.ts';

export class LimitExceeded extends Error {
  readonly limit: MarkdownLimit;
  readonly offset: number;

  constructor(limit: MarkdownLimit, offset: number) {
    super(`The limit "${limit}" is exceeded.`);
    this.limit = limit;
    this.offset = offset;
  }
}

export const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t]|\[\^[^\]\s]{1,999}\]:)/y;
/** Lines that start with two markers and go on for long enough to be past the limit. */
const MANY_MARKERS = new RegExp(
  `(?:^|\\n)(?:${CONTAINER_MARKER.source}){2}[^\\n]{${limits.containerMarkers - 1}}`,
);

/** The parser can crash the whole process on deep nesting, so this runs before it. */
export function checkContainerMarkers(text: string): void {
  if (!MANY_MARKERS.test(text)) return;
  let offset = 0;
  for (const line of text.split('\n')) {
    let markers = 0;
    for (CONTAINER_MARKER.lastIndex = 0; CONTAINER_MARKER.test(line);) {
      if (++markers > limits.containerMarkers) {
        throw new LimitExceeded('containerMarkers', offset);
      }
    }
    offset += line.length + 1;
  }
}

/** The parser's own count includes nodes that it dropped, so only a file far past the limit is refused by it. */
export function checkNodeCount(count: number): void {
  if (count > 4 * limits.treeNodes) {
    throw new LimitExceeded('treeNodes', 0);
  }
}

export function checkTree(tree: Root): void {
  let nodes = 0;
  let cells = 0;
  function visit(node: Nodes, depth: number): void {
    if (depth > limits.treeDepth) refuse(node, 'treeDepth');
    if (++nodes > limits.treeNodes) refuse(node, 'treeNodes');
    if (node.type === 'list' && node.children.length > limits.listItems) {
      refuse(node, 'listItems');
    }
    if (node.type === 'table') {
      // Short rows are padded when shown, so the header's width counts for each.
      cells += node.children.length * (node.children[0]?.children.length ?? 0);
      if (cells > limits.tableCells) refuse(node, 'tableCells');
    }
    if ('children' in node) for (const child of node.children) visit(child, depth + 1);
  }
  visit(tree, 0);
}

function refuse(node: Nodes, limit: MarkdownLimit): never {
  throw new LimitExceeded(limit, node.position?.start.offset ?? 0);
}
