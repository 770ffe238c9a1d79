import type { TreeCursor } from '@lezer/common';
import { loadParser } from '../load-parser.ts';

type LRParser = typeof import('@lezer/python').parser;

export type CodeLanguage = 'python' | 'javascript';

/** A node of Lezer's tree. The two grammars give most constructs the same `type`. */
export interface Syntax {
  type: string;
  from: number;
  to: number;
  children: Syntax[];
}

export const FUNCTIONS = new Set([
  'FunctionDefinition',
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunction',
  'LambdaExpression',
  'MethodDeclaration',
]);
const SAYS_NOTHING =
  /^([()[\]{};]|\w*Comment|Type(Def|Annotation|ArgList|ParamList)|Interpolation(Start|End)|await|async|new|\??\.)$/;
const DEEPEST = 400;
const LONGEST_FAULTY_LINE = 2000;

const parsers: Partial<Record<CodeLanguage, LRParser>> = {};
const kept: Partial<Record<CodeLanguage, boolean[]>> = {};

/** Accepts any text, since fences hold fragments. Undefined past a limit. */
export function parseCode(
  source: string,
  language: CodeLanguage,
): { top: Syntax; functions: Syntax[] } | undefined {
  const parser = (parsers[language] ??=
    language === 'python'
      ? loadParser('@lezer/python').parser
      : loadParser('@lezer/javascript').parser.configure({ dialect: 'ts jsx' }));
  const isKept = (kept[language] ??= parser.nodeSet.types.map(({ name }) => !SAYS_NOTHING.test(name)));
  const functions: Syntax[] = [];
  let isTooDeep = false;
  function nodeAt(cursor: TreeCursor, depth: number): Syntax {
    const node: Syntax = { type: cursor.name, from: cursor.from, to: cursor.to, children: [] };
    if (FUNCTIONS.has(node.type)) functions.push(node);
    if (depth > DEEPEST) isTooDeep = true;
    else if (cursor.firstChild()) {
      do if (isKept[cursor.type.id]) node.children.push(nodeAt(cursor, depth + 1));
      while (cursor.nextSibling());
      cursor.parent();
    }
    return node;
  }
  // Python's parser recovers from faults in a time that grows with the square of the line's length.
  const strict =
    language === 'python' && source.split('\n').some(({ length }) => length > LONGEST_FAULTY_LINE);
  try {
    const top = nodeAt((strict ? parser.configure({ strict }) : parser).parse(source).cursor(), 0);
    return isTooDeep ? undefined : { top, functions };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The runs of nodes between those of the given types. */
export function splitAt(nodes: Syntax[], ...types: string[]): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const node of nodes) {
    if (types.includes(node.type)) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

export const childOf = ({ children }: Syntax, ...types: string[]) =>
  children.find(({ type }) => types.includes(type));
