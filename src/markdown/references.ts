import type { Html, Nodes, Root, Text } from 'mdast';
import type { Reference } from '../model/document.ts';
import type { Span } from '../model/position.ts';
import { sourceOf } from './html/pictures.ts';
import { tokenizeHtml } from './html/tokens.ts';
import { definitionsIn, detached, spanOf } from './tree.ts';
import { WIKILINK } from './wikilinks.ts';

const NAME = '[a-z0-9][a-z0-9-]{0,63}';
/** `/name`, `@name`, `plugin:name`, or a hyphenated name that the word "skill" follows. */
export const MENTION = new RegExp(
  `(?<![\\w/.@:<-])(?:(?:[/@]|${NAME}:)${NAME}(?![\\w/-]|\\.\\w)|[a-z0-9]{1,63}-${NAME}(?= skill\\b))`,
  'g',
);
/** Most text has no wikilink or mention, and this tells so far sooner than they do. */
export const MAY_REFER = /[/@:][a-z0-9]|\[\[| skill/;
const LONGEST_PATH = 300;

/** Everything in a document that may point at a file or a skill, in order. Fences are left out. */
export function findReferences(tree: Root, text: string): Reference[] {
  const definitions = text.includes(']:') ? definitionsIn(tree) : undefined;
  const references: Reference[] = [];
  let lastAround: Nodes | undefined;
  let context: Span | undefined;

  function add(kind: Reference['kind'], value: string, span: Span, around?: Nodes): void {
    if (around !== lastAround) [lastAround, context] = [around, around && spanOf(around)];
    const { start, end } = span;
    references.push({ kind, value: detached(value, text, span), start, end, context: context ?? span });
  }

  function visit(node: Nodes, around?: Nodes): void {
    const { type } = node;
    if (type === 'text') {
      if (!MAY_REFER.test(node.value)) return;
      for (const [match, span] of locate(node, WIKILINK, text)) add('wikilink', match[1] ?? '', span, around);
      for (const [match, span] of locate(node, MENTION, text)) add('mention', match[0], span, around);
    } else if (type === 'inlineCode') {
      if (node.value.length <= LONGEST_PATH) add('code', node.value, spanOf(node), around);
    } else if (type === 'link' || type === 'image') add(type, node.url, spanOf(node), around);
    else if (type === 'linkReference' || type === 'imageReference') {
      const url = definitions?.get(node.identifier)?.url ?? '';
      add(type === 'linkReference' ? 'link' : 'image', url, spanOf(node), around);
    } else if (type === 'strong' && node.children.length === 1 && node.children[0]?.type === 'text') {
      const word = node.children[0].value;
      if (/^\S{1,64}$/.test(word)) add('strong', word, spanOf(node), around);
    } else if (type === 'html') {
      for (const [kind, value, span] of inHtml(node)) add(kind, value, span, around);
    }

    if (!('children' in node)) return;
    const holder = type === 'paragraph' || type === 'heading' || type === 'tableRow' ? node : around;
    const isLink = type === 'link' || type === 'linkReference';
    // A link's label is not a reference of its own, but a badge inside it is.
    for (const child of node.children) if (!isLink || child.type.startsWith('image')) visit(child, holder);
  }

  visit(tree);
  return references.sort((left, right) => left.start - right.start);
}

function* inHtml(node: Html): Generator<['link' | 'image', string, Span]> {
  for (const token of tokenizeHtml(node.value)) {
    const { kind, name, attributes, offset, raw } = token;
    const value = name === 'source' ? sourceOf(token) : attributes.get(name === 'a' ? 'href' : 'src');
    const start = spanOf(node).start + offset;
    if (kind !== 'open' || value === undefined || !['a', 'img', 'source'].includes(name)) continue;
    yield [name === 'a' ? 'link' : 'image', value, { start, end: start + raw.length }];
  }
}

/** Escapes and indents make a node's value differ from its source, so each match is looked up there. */
function* locate(node: Text, pattern: RegExp, text: string): Generator<[RegExpExecArray, Span]> {
  if (node.value.search(pattern) === -1) return;
  const { start, end } = spanOf(node);
  const source = text.slice(start, end);
  let drift = 0;
  for (const match of node.value.matchAll(pattern)) {
    const from = match.index + drift;
    const found = source.slice(from, from + 2000).indexOf(match[0]);
    if (found !== -1) drift += found;
    const at = start + match.index + drift;
    yield [match, { start: at, end: at + match[0].length }];
  }
}
