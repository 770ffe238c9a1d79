import type { Span } from '../model/position.ts';

declare module 'mdast' {
  interface Data {
    /** On maths that was written between `$$`, and takes a line of its own. */
    isDisplay?: boolean;
  }
}

export interface Maths extends Span {
  tex: string;
  isDisplay: boolean;
}

/** In order: `$$…$$` with no blank line, GitHub's ``$`…`$``, and `$…$` with no space inside either dollar. */
const DELIMITED =
  /\$(?<![\w$\\]\$)(?:\$((?:[^$`\n\\]|\\[^\n]|\\?\n(?![ \t>]*\n)){1,4000})\$\$|`([^`\n]{1,500})`\$|(?![\s$])((?:[^$`\n\\]|\\.){1,500})(?<!\s)\$)(?![\w${(])/g;
const TEX_SYNTAX = /\\[a-z]|\^|_\{/i;
/** Words, quotes, a table's bar or a dangling operator: a price or a shell variable. */
const NOT_A_FORMULA = /\p{L}{3}| (or|to) |\p{sc=Han}|"| \| |[-/(:,~=]$|^\{|^[^\p{L}\p{N}]*$/u;

/** Everything that reads as maths, wherever it lies. `$ARGUMENTS`, `$1 … $2` and prices do not. */
export function findMaths(text: string): Maths[] {
  const found: Maths[] = [];
  for (const { index: start, 0: written, 1: display, 2: quoted, 3: inline } of text.matchAll(DELIMITED)) {
    const isQuote = /^[ \t]*>/.test(text.slice(Math.max(0, start - 200), start).replace(/^.*\n/s, ''));
    const tex = (display ?? quoted ?? inline ?? '')
      .replace(isQuote ? /\n[ \t>]*/g : /\n[ \t]*/g, '\n')
      .trim();
    const isPlainlyMaths = quoted !== undefined || written.startsWith('$$\n') || TEX_SYNTAX.test(tex);
    const isEquation = display !== undefined && /.=./s.test(tex);
    if (!tex || !(isPlainlyMaths || isEquation || !NOT_A_FORMULA.test(tex))) continue;
    found.push({ start, end: start + written.length, tex, isDisplay: display !== undefined });
  }
  return found;
}
