import { slug } from 'github-slugger';
import type { Heading, Root } from 'mdast';
import { createMdastHandle, dropHandle, materializeMdastTree, MdastReader, serializeHandle } from 'satteri';
import { checkDelimiters } from './delimiter-limit.ts';
import { parseWithLiteralSpans } from './literal-spans.ts';
import { checkContainerMarkers, checkNodeCount, checkTree } from './parse-limits.ts';
import { maskPseudoTags, unmaskPseudoTags } from './pseudo-tags.ts';
import { plainText, walk } from './tree.ts';

declare module 'mdast' {
  interface HeadingData {
    anchor?: string;
  }
}

const HOLD_NO_HEADING = new Set(['paragraph', 'table', 'heading']);

/** Parses `text` from `bodyStart` on, with the offsets and lines of the whole of it. Throws LimitExceeded. */
export function parseMarkdown(text: string, bodyStart = 0, parse = parseWithinNodeLimit): Root {
  const blanked = text.slice(0, bodyStart).replace(/[^\n]/g, ' ');
  const body = blanked + text.slice(bodyStart).replace(/\0/g, '\uFFFD');
  checkContainerMarkers(body);
  const masked = maskPseudoTags(body);
  checkDelimiters(masked, parseWithinNodeLimit);
  const tree = parseWithLiteralSpans(masked, parse);
  checkTree(tree);
  if (masked !== body) unmaskPseudoTags(tree, masked);
  return withAnchors(tree);
}

/** Gives an anchor to each heading that has none. `taken` are those that others have. */
export function withAnchors(tree: Root, taken: string[] = []): Root {
  const repeats = new Map(taken.map((anchor) => [anchor, 0]));
  walk(tree, (node) => {
    if (node.type === 'heading' && node.data?.anchor === undefined) {
      const id = takeExplicitId(node);
      node.data = { anchor: numbered(slug(id ?? plainText(node), id !== undefined), repeats) };
    }
    return !HOLD_NO_HEADING.has(node.type);
  });
  return tree;
}

/** In steps, so that the parser's memory is freed at once and too many nodes never become objects. */
function parseWithinNodeLimit(markdown: string): Root {
  const handle = createMdastHandle(markdown, { frontmatter: false });
  const reader = new MdastReader(serializeHandle(handle));
  dropHandle(handle);
  checkNodeCount(reader.nodeCount);
  return materializeMdastTree(reader) as Root;
}

/** Numbers a repeated anchor as GitHub does. The slugger's own class keeps an object, which is far slower. */
function numbered(anchor: string, repeats: Map<string, number>): string {
  let count = repeats.get(anchor) ?? 0;
  let unique = anchor;
  while (repeats.has(unique)) unique = `${anchor}-${++count}`;
  repeats.set(unique, 0).set(anchor, count);
  return unique;
}

/** Removes the `{#id}` that ends a heading, and gives the id. */
function takeExplicitId(heading: Heading): string | undefined {
  const last = heading.children.at(-1);
  if (last?.type !== 'text') return undefined;
  const match = /\{#([\p{L}\p{N}_-]+)\}$/u.exec(last.value);
  if (match) last.value = last.value.slice(0, match.index).trimEnd();
  return match?.[1];
}
