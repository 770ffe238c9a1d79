import type { Span } from '../model/position.ts';

declare module 'mdast' {
  interface Data {
    /** On maths that takes a line of its own. */
    isDisplay?: boolean;
    /** On maths: the marks around it, for when it cannot be typeset. */
    marks?: [string, string];
  }
}

export interface Maths extends Span {
  tex: string;
  isDisplay: boolean;
  marks: [string, string];
}

/** In order: `$$…$$` with no blank line, GitHub's ``$`…`$``, and `$…$` with no space inside either dollar. */
const DELIMITED =
  /\$(?<![\w$\\]\$)(?:\$((?:[^$`\n\\]|\\[^\n]|\\?\n(?![ \t>]*\n)){1,4000})\$\$|`([^`\n]{1,500})`\$|(?![\s$])((?:[^$`\n\\]|\\.){1,500})(?<!\s)\$)(?![\w${(])/g;
const TEX_SYNTAX = /\\[a-z]|\^|_\{/i;
/** Words, quotes, a table's bar or a dangling operator: a price or a shell variable. */
const NOT_A_FORMULA = /\p{L}{3}| (or|to) |\p{sc=Han}|"| \| |[-/(:,~=]$|^\{|^[^\p{L}\p{N}]*$/u;

/** LaTeX's own `\(…\)` and `\[…\]`, with no blank line. In Markdown the same marks escape a bracket. */
const BRACKETED =
  /\\(?<![\w\\]\\)(?:\(((?:[^`\n\\]|\\[^\n()]|\\?\n(?![ \t>]*\n)){1,1000})\\\)|\[((?:[^`\n\\]|\\[^\n[\]]|\\?\n(?![ \t>]*\n)){1,4000})\\\](?![(:]))/g;
const TEX_COMMAND = /\\([a-z]{2}|\|)|.\^|[^\\]_\{/i;

/** Everything that reads as maths, wherever it lies. `$ARGUMENTS`, `$1 … $2`, prices and `\[words\]` do not. */
export function findMaths(text: string): Maths[] {
  const found: Maths[] = [];
  function texAt(start: number, inner = ''): string {
    const isQuote = /^[ \t]*>/.test(text.slice(Math.max(0, start - 200), start).replace(/^.*\n/s, ''));
    return inner.replace(isQuote ? /\n[ \t>]*/g : /\n[ \t]*/g, '\n').trim();
  }
  for (const { index: start, 0: written, 1: display, 2: quoted, 3: inline } of text.matchAll(DELIMITED)) {
    const [tex, isDisplay] = [texAt(start, display ?? quoted ?? inline), display !== undefined];
    const isPlainlyMaths = quoted !== undefined || written.startsWith('$$\n') || TEX_SYNTAX.test(tex);
    if (!tex || !(isPlainlyMaths || (isDisplay && /.=./s.test(tex)) || !NOT_A_FORMULA.test(tex))) continue;
    found.push({
      start,
      end: start + written.length,
      tex,
      isDisplay,
      marks: isDisplay ? ['$$', '$$'] : ['$', '$'],
    });
  }
  for (const { index: start, 0: written, 1: inline, 2: display } of text.matchAll(BRACKETED)) {
    const [tex, isDisplay] = [texAt(start, display ?? inline), display !== undefined];
    // A lone `\(x\)` is a variable, but `\[x\]` is a ticked box and `\[1\]` a citation.
    const isShort = !NOT_A_FORMULA.test(tex) && /\p{L}/u.test(tex) && (!isDisplay || /.[=+<>_]./.test(tex));
    const isEquation = / = /.test(tex) && !/\p{L}{3} \p{L}{2}|["']/u.test(tex);
    if (!tex || !(written.startsWith('\\[\n') || TEX_COMMAND.test(tex) || isShort || isEquation)) continue;
    found.push({
      start,
      end: start + written.length,
      tex,
      isDisplay,
      marks: [written.slice(0, 2), written.slice(-2)],
    });
  }
  return found;
}
