import { escapeHtml } from '../../model/text.ts';
import { tokenizerFor, type Token } from './grammars.ts';
import { timeBudget } from './time-budget.ts';

/** Each class, and Prism's kinds of token that get it. The names are those that themes for highlight.js style. */
const CLASSES = {
  comment: 'comment prolog doctype cdata shebang decorator annotation blockquote coord',
  keyword: 'keyword atrule rule directive important instruction',
  string: 'string char attr-value regex scalar code-snippet code-block triple-quoted-string',
  number: 'number boolean constant null symbol datetime unit',
  variable: 'variable environment list',
  title: 'function selector tag',
  attr: 'property key attr-name literal-property string-property',
  section: 'title section table header',
  type: 'class-name builtin url',
  addition: 'inserted',
  deletion: 'deleted',
  strong: 'bold',
  emphasis: 'italic',
};
const CLASS_OF = new Map(
  Object.entries(CLASSES).flatMap(([name, kinds]) => kinds.split(' ').map((kind) => [kind, `hljs-${name}`])),
);

const LONGEST_CODE = 128 * 1024;
/** Grammars go quadratic on long lines and long gaps. Judging by shape keeps builds reproducible. */
const SLOW_SHAPE = /^.{1000}|(?<!\s)\s{400}/m;
/** Code that is shorter cannot take long enough to need interrupting. */
const SHORT_CODE = 4096;

export type Highlight = (code: string, label: string) => string | undefined;

/** For one file. It gives undefined where the code should be shown plain. */
export function createHighlighter(): Highlight {
  const withinBudget = timeBudget();
  return (code, label) => {
    const tokenize = tokenizerFor(label);
    if (!tokenize || code.length > LONGEST_CODE || SLOW_SHAPE.test(code)) return undefined;
    return withinBudget(() => htmlOf(tokenize(code)), code.length < SHORT_CODE);
  };
}

function htmlOf(token: Token | Token[]): string {
  if (typeof token === 'string') return escapeHtml(token);
  if (Array.isArray(token)) return token.reduce<string>((html, each) => html + htmlOf(each), '');
  const { type, alias = '', content } = token;
  const name = CLASS_OF.get(type) ?? CLASS_OF.get(typeof alias === 'string' ? alias : (alias[0] ?? ''));
  return name ? `<span class="${name}">${htmlOf(content)}</span>` : htmlOf(content);
}
