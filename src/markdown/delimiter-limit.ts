import type { Nodes, Root } from 'mdast';
import { limits } from '../model/limits.ts';
import { checkTree, CONTAINER_MARKER, LimitExceeded } from './parse-limits.ts';
import { spanOf, walk } from './tree.ts';

const DELIMITER = /[*_~[]/g;
/** The start of a line, as far as it shapes blocks: its markers, and a fence of tildes or a rule. */
const BLOCK_SYNTAX = new RegExp(`^(?:${CONTAINER_MARKER.source})*[ \\t]*(?:~{3,}|[-*_|: \\t]+$)?`);
const HOLD_INLINES = new Set(['paragraph', 'heading', 'tableCell']);

const countIn = (text: string) => text.match(DELIMITER)?.length ?? 0;

/**
 * Nested emphasis and images can crash the parser, so each paragraph, heading and cell has a limit. Only the parser
 * knows where those and code end, so a file that has many delimiters is first parsed with them made harmless.
 */
export function checkDelimiters(text: string, parse: (markdown: string) => Root): void {
  if (text.length <= limits.inlineDelimiters || countIn(text) <= limits.inlineDelimiters) return;
  function countUnder(node: Nodes): number {
    const { start, end } = spanOf(node);
    return countIn(text.slice(start, end));
  }
  const tree = parse(text.split('\n').map(harmless).join('\n'));
  checkTree(tree);
  walk(tree, (node) => {
    if (!HOLD_INLINES.has(node.type)) return true;
    let count = countUnder(node);
    walk(node, (inline) => {
      if (inline.type === 'inlineCode') count -= countUnder(inline);
    });
    if (count > limits.inlineDelimiters) throw new LimitExceeded('inlineDelimiters', spanOf(node).start);
    return false;
  });
}

/** Keeps the line's length and its part in the blocks. A colon is valid in an HTML tag wherever an underscore is. */
function harmless(line: string): string {
  const kept = BLOCK_SYNTAX.exec(line)?.[0] ?? '';
  return (
    kept +
    line
      .slice(kept.length)
      .replace(/[*~]|(?<!<)!(?=\[)/g, '%')
      .replaceAll('_', ':')
  );
}
