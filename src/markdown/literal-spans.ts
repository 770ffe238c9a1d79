// CommonMark misreads maths, ranges such as `3~5`, and bold beside Chinese punctuation. Those characters are
// hidden from the parser behind others of the same length, so offsets hold, and are put back in its tree.
import type { Nodes, PhrasingContent, Root, RootContent, Text } from 'mdast';
import type { Span } from '../model/position.ts';
import { findMaths, type Maths } from './maths.ts';
import { spanOf, walk } from './tree.ts';

type LiteralSpan = Span & { maths?: Maths };
type Point = NonNullable<Text['position']>['start'];

/** Noncharacters, which the parser takes for letters. */
const [FIRST, REST] = ['\uFDD1', '\uFDD2'];
const HIDDEN = /\uFDD1(?:\n?\uFDD2)*/;

const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]`;
const WIDE_MARK = String.raw`(?![\0-\x7f])\p{P}`;
const PLAIN_MARK = `[:;,.!?%"'()]`;
const STARS = String.raw`\*{1,3}`;
/** Punctuation on the inner side of `**` with a letter on the outer, as in `**提示：**先`. */
const MARK_BESIDE_STARS = new RegExp(
  [
    String.raw`${WIDE_MARK}(?=${STARS}[\p{L}\p{N}])`,
    String.raw`${WIDE_MARK}(?<=[\p{L}\p{N}]${STARS}.)`,
    String.raw`${PLAIN_MARK}(?<!\\.)(?:(?=${STARS}${CJK})|(?<=${CJK}${STARS}.))`,
  ].join('|'),
  'gu',
);
const STAR_BESIDE_WIDE =
  /\*[\u2018-\u2026\u3000-\ud7af\uff00-\uffef]|[\u2018-\u2026\u3000-\ud7af\uff00-\uffef]\*/;
const NOT_PROSE = /^(code|inlineCode|html|definition|image|imageReference|link|linkReference)$/;

/** Parses `source`, and does so again if its prose holds any such span. Most files hold none. */
export function parseWithLiteralSpans(source: string, parse: (markdown: string) => Root): Root {
  const first = parse(source);
  const spans = literalSpansIn(first, source);
  if (spans.length === 0 || source.includes(FIRST) || source.includes(REST)) return first;

  let hidden = '';
  for (const { start, end } of spans) {
    hidden +=
      source.slice(hidden.length, start) + FIRST + source.slice(start + 1, end).replace(/[^\n]/g, REST);
  }
  const tree = parse(hidden + source.slice(hidden.length));
  // With one span lost in a link's address, say, the others could not be told apart.
  return restore(tree, spans, source) ? tree : first;
}

function literalSpansIn(tree: Root, source: string): LiteralSpan[] {
  const found: LiteralSpan[] = findMaths(source).map((maths) => ({ ...maths, maths }));
  for (const { index, 0: mark } of STAR_BESIDE_WIDE.test(source) ? source.matchAll(MARK_BESIDE_STARS) : []) {
    found.push({ start: index, end: index + mark.length });
  }
  if (found.length === 0 && !/[^\s~]~(?!~)/.test(source)) return [];

  const notProse = new Uint8Array(source.length);
  walk(tree, (node) => {
    const isProse = !NOT_PROSE.test(node.type);
    if (isProse && node.type !== 'delete') return true;
    const { start, end } = spanOf(node);
    if (!isProse) notProse.fill(1, start, end);
    else if (source[start + 1] !== '~') found.push({ start, end: start + 1 }, { start: end - 1, end });
    return isProse;
  });
  let reached = 0;
  return found
    .filter(({ start, end }) => !notProse[start] && !notProse[end - 1])
    .sort((left, right) => left.start - right.start)
    .filter(({ start, end }) => start >= reached && (reached = end));
}

/** False unless every span was found again. */
function restore(tree: Root, spans: LiteralSpan[], source: string): boolean {
  let restored = 0;
  function advance({ line, column, offset = 0 }: Point, to: number): Point {
    const lines = source.slice(offset, to).split('\n');
    const last = lines.at(-1)?.length ?? 0;
    return { line: line + lines.length - 1, column: last + (lines.length > 1 ? 1 : column), offset: to };
  }
  function split({ value, position }: Text): PhrasingContent[] {
    const [opening = '', ...pieces] = value.split(HIDDEN);
    const nodes: PhrasingContent[] = [];
    let text = opening;
    let start = position?.start ?? { line: 1, column: 1 };
    for (const piece of pieces) {
      const span = spans[restored++];
      if (!span?.maths) {
        text += source.slice(span?.start, span?.end) + piece;
        continue;
      }
      const from = advance(start, span.start);
      if (text) nodes.push({ type: 'text', value: text, position: { start, end: from } });
      [text, start] = [piece, advance(from, span.end)];
      const { tex, isDisplay, marks } = span.maths;
      nodes.push({
        type: 'inlineMath',
        value: tex,
        data: { isDisplay, marks },
        position: { start: from, end: start },
      });
    }
    return text
      ? [...nodes, { type: 'text', value: text, position: { start, end: position?.end ?? start } }]
      : nodes;
  }

  const holdsHidden = (node: Nodes): node is Text => node.type === 'text' && node.value.includes(FIRST);
  function visit(node: RootContent): RootContent[] {
    if (holdsHidden(node)) return split(node);
    if ('children' in node) Object.assign(node, { children: node.children.flatMap(visit) });
    return [node];
  }
  tree.children = tree.children.flatMap(visit);
  return restored === spans.length;
}
