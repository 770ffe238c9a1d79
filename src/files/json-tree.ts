import { parseTree, printParseErrorCode, type Node, type ParseError, type ParseOptions } from 'jsonc-parser';
import type { Position } from '../model/position.ts';
import { decodeUtf8 } from '../model/utf8.ts';

const DEEPEST = 100;
/** Each search that fails reads the rest of the text. */
const MOST_MISSES = 100;
const START = { line: 1, column: 1 };

/** A JSON value and where it stands. `members` is set on an object, and `items` on a list. */
export interface JsonNode {
  value: unknown;
  position: Position;
  members?: Map<string, JsonNode>;
  items?: JsonNode[];
}

export interface JsonTree {
  /** Whatever could be read, even when there is a problem. */
  top?: JsonNode;
  problem?: { cause: string; position: Position };
  hasBom?: boolean;
}

/** Reads a file that another program owns, as strictly as `JSON.parse` would. It never throws. */
export function readJsonTree(bytes: Uint8Array): JsonTree {
  const text = decodeUtf8(bytes);
  if (text === undefined) return refused('it is not UTF-8');
  return { ...parseJsonTree(text), hasBom: bytes[0] === 0xef };
}

export function parseJsonTree(text: string, options: ParseOptions = { disallowComments: true }): JsonTree {
  if (text.trim() === '') return refused('it is empty');
  const at = locator(text);
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, options);
    const top = tree && nodeOf(tree, at, 0);
    const [first] = errors;
    return { top, problem: first && { cause: causeOf(first, text), position: at(first.offset) } };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return refused('it nests too deep');
  }
}

/** The same tree for what YAML or TOML gave. Each string is placed where `text` next has its first words. */
export function nodeOfData(data: unknown, text: string, start = 0): JsonNode {
  const at = locator(text);
  let from = start;
  let misses = 0;
  function place(value: unknown): JsonNode {
    if (typeof value === 'string' && misses < MOST_MISSES) {
      const found = text.indexOf(/^["']?([^\n"'\\]{0,30})/.exec(value)?.[1] ?? '', from);
      if (found === -1) misses++;
      else from = found;
    }
    if (typeof value !== 'object' || value === null) return { value, position: at(from) };
    const children = Object.entries(value).map(([key, inner]) => [key, place(inner)] as const);
    const position = children[0]?.[1].position ?? at(from);
    if (Array.isArray(value)) return { value, position, items: children.map(([, item]) => item) };
    return { value, position, members: new Map(children) };
  }
  return place(data);
}

export const refused = (cause: string): JsonTree => ({ problem: { cause, position: START } });

export function textOf(node: JsonNode | undefined, key?: string): string | undefined {
  const value = (key === undefined ? node : node?.members?.get(key))?.value;
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

/** The items of a list, or the value alone. */
export const oneOrMany = (node: JsonNode | undefined): JsonNode[] => node?.items ?? (node ? [node] : []);

function causeOf({ error, offset }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'JSON has no comments';
  const closes = /[\]}]/.test(text.charAt(offset));
  if (closes && text.slice(0, offset).trimEnd().endsWith(',')) return 'a comma follows the last item';
  if (/[“”‘’']/.test(text.charAt(offset))) return 'text must be in straight double quotes';
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

function nodeOf(node: Node, at: (offset: number) => Position, depth: number): JsonNode {
  if (depth > DEEPEST) throw new RangeError();
  const { type, offset, children = [] } = node;
  const position = at(offset);
  if (type === 'array') {
    const items = children.map((child) => nodeOf(child, at, depth + 1));
    return { value: items.map(({ value }) => value), position, items };
  }
  if (type !== 'object') return { value: node.value, position };
  const members = new Map<string, JsonNode>();
  for (const { children: [key, value] = [] } of children) {
    if (key && value) members.set(String(key.value), nodeOf(value, at, depth + 1));
  }
  const value = Object.fromEntries(Array.from(members, ([key, member]) => [key, member.value]));
  return { value, position, members };
}

/** Counts each line once, so the offsets must rise from call to call to stay quick. */
function locator(text: string): (offset: number) => Position {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  let line = 1;
  return (offset) => {
    while (offset < (starts[line - 1] ?? 0)) line--;
    while (offset >= (starts[line] ?? Infinity)) line++;
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}
