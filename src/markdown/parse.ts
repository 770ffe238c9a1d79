import Slugger from 'github-slugger';
import type { Heading, Root } from 'mdast';
import { markdownToMdast } from 'satteri';
import { isRenderedTag } from './html-tags.ts';
import { checkBeforeParsing, checkTree } from './parse-limits.ts';
import { plainText, walk } from './tree.ts';

declare module 'mdast' {
  interface HeadingData {
    anchor?: string;
  }
}

/** A noncharacter that stands in for `<` while parsing. It has the same length, so offsets hold. */
const HIDDEN_BRACKET = '\uFDD0';
const HOLD_NO_HEADING = new Set(['paragraph', 'table', 'heading']);
const TAG_OPENING_A_LINE = /<(?<=^[ \t>*+\d.)-]*<)(?=\/?([a-z][\w-]*)(?:[\s>]|\/>|$)|\?|![a-z[])/gim;

/**
 * Parses `text` from `bodyStart` on, with offsets into the whole of it. Throws LimitExceeded.
 * A pseudo tag such as `<example>` opens no HTML block, so the Markdown inside it is still parsed.
 */
export function parseMarkdown(text: string, bodyStart = 0): Root {
  const body = '\n'.repeat(bodyStart) + text.slice(bodyStart).replace(/\0/g, '\uFFFD');
  checkBeforeParsing(body);
  const masked = body.replace(TAG_OPENING_A_LINE, (match, name?: string) =>
    name && isRenderedTag(name) ? match : HIDDEN_BRACKET,
  );
  const tree = markdownToMdast(masked, { features: { frontmatter: false } }) as Root;
  checkTree(tree);

  const isMasked = masked !== body;
  const slugger = new Slugger();
  const headings: Heading[] = [];
  walk(tree, (node) => {
    if (node.type === 'heading') headings.push(node);
    if (isMasked && 'value' in node) node.value = node.value.replaceAll(HIDDEN_BRACKET, '<');
    return isMasked || !HOLD_NO_HEADING.has(node.type);
  });
  for (const heading of headings) {
    const id = takeExplicitId(heading);
    heading.data = { anchor: slugger.slug(id ?? plainText(heading), id !== undefined) };
  }
  return tree;
}

/** Removes the `{#id}` that ends a heading, and gives the id. */
function takeExplicitId(heading: Heading): string | undefined {
  const last = heading.children.at(-1);
  if (last?.type !== 'text') return undefined;
  const match = /\{#([\p{L}\p{N}_-]+)\}$/u.exec(last.value);
  if (match) last.value = last.value.slice(0, match.index).trimEnd();
  return match?.[1];
}
