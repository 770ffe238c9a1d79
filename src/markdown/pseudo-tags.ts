// A pseudo tag such as `<example>` would open an HTML block, and the Markdown inside it would not be parsed.
import type { Heading, Nodes, Root, RootContent } from 'mdast';
import { isRenderedTag } from './html/tags.ts';
import { spanOf, walk } from './tree.ts';

/** A noncharacter that stands in for `<` while parsing. It has the same length, so offsets hold. */
const HIDDEN_BRACKET = '\uFDD0';
const TAG_OPENING_A_LINE = /<(?<=^[ \t>*+\d.)-]*<)(?=\/?([a-z][\w-]*)(?:[\s>]|\/>|$)|\?|![a-z[])/gim;
/** A bare `<source>` is a placeholder. */
const PICTURE_SOURCE = /^<source\s+(media|srcset|type)/i;
const TAG_ABOVE_A_RULE = /(?:^|\n)[ \t>]*\uFDD0[^\n>]*>[ \t]*\n[ \t>]*-{3,}[ \t]*$/;

export function maskPseudoTags(markdown: string): string {
  return markdown.replace(TAG_OPENING_A_LINE, (match, name: string | undefined, at: number) =>
    name && (isRenderedTag(name) || PICTURE_SOURCE.test(markdown.slice(at, at + 20)))
      ? match
      : HIDDEN_BRACKET,
  );
}

/** Undoes the masking in the tree that `masked` was parsed to. */
export function unmaskPseudoTags(tree: Root, masked: string): void {
  function isTagAboveRule(node: Nodes): node is Heading {
    if (node.type !== 'heading') return false;
    const { start, end } = spanOf(node);
    return TAG_ABOVE_A_RULE.test(masked.slice(start, end));
  }
  walk(tree, (node) => {
    if ('value' in node) node.value = restore(node.value);
    if ('alt' in node && node.alt) node.alt = restore(node.alt);
    if ('title' in node && node.title) node.title = restore(node.title);
    if (!('children' in node)) return;
    const parent: { children: RootContent[] } = node;
    if (!parent.children.some(isTagAboveRule)) return;
    parent.children = parent.children.flatMap((child) =>
      isTagAboveRule(child) ? asTextAndRule(child) : child,
    );
  });
}

const restore = (text: string) => text.replaceAll(HIDDEN_BRACKET, '<');

function asTextAndRule({ children, position }: Heading): RootContent[] {
  const split = children.at(-1)?.position?.end;
  return [
    { type: 'paragraph', children, position: position && split && { start: position.start, end: split } },
    { type: 'thematicBreak', position: position && split && { start: split, end: position.end } },
  ];
}
