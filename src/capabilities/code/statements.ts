export interface Literal {
  text: string;
  offset: number;
  /** Its place among the statement's strings. */
  index: number;
}

/** A line of Python or JavaScript, with the lines that its open brackets continue it on. */
export interface Statement {
  offset: number;
  /** As long as the source, with comments and the insides of strings blank. What a string interpolates stays. */
  code: string;
  literals: Literal[];
}

const PYTHON = /#.*|"""|'''|["'\n()[\]{}]|\\\n/g;
const JAVASCRIPT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|["'`\n()[\]{}/]/g;
const REGEXP = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,300}\//y;
const BEFORE_REGEXP = /(?:[(,=:[!&|?{};>]|\breturn|^)\s*$/;
/** A `{` after one of these opens a block of statements, and not a value. */
const BEFORE_BLOCK =
  /(?:[)>]|\b(?:else|try|finally|do|catch)|\)\s*:[^=(]*|\b(?:class|interface|namespace) [^=(]*)\s*$/;

/** Splits source into statements in one pass, apart from its comments. It accepts any text. */
export function statementsOf(source: string, isPython: boolean): Statement[] {
  const statements: Statement[] = [];
  const tokens = isPython ? PYTHON : JAVASCRIPT;
  /** For each open bracket, whether it continues the statement. */
  const open: boolean[] = [];
  let statement: Statement = { offset: 0, code: '', literals: [] };
  let at = 0;
  for (tokens.lastIndex = 0; ; tokens.lastIndex = at) {
    const match = tokens.exec(source);
    const [token = '', index = source.length] = [match?.[0], match?.index];
    const before = () => source.slice(Math.max(0, index - 120), index);
    statement.code += source.slice(at, index);
    at = index + token.length;
    if (!match) return [...statements, statement];

    if (/^(#|\/[/*])/.test(token)) statement.code += ' '.repeat(token.length);
    else if (/^["'`]/.test(token)) {
      const end = endOfString(source, at, token);
      const text = source.slice(at, end);
      const interpolates =
        token === '`' || (isPython && /\b(f|rf|fr)$/i.test(source.slice(Math.max(0, index - 3), index)));
      statement.literals.push({ text, offset: at, index: statement.literals.length });
      const closer = source.startsWith(token, end) ? token : '';
      statement.code +=
        token + (interpolates ? onlyInterpolations(text, isPython) : ' '.repeat(text.length)) + closer;
      at = end + closer.length;
    } else if (token === '/') {
      REGEXP.lastIndex = index;
      if (BEFORE_REGEXP.test(before().slice(-12)) && REGEXP.test(source)) at = REGEXP.lastIndex;
      statement.code += ' '.repeat(at - index);
    } else {
      statement.code += token;
      if ('([{'.includes(token))
        open.push(isPython || token !== '{' || !BEFORE_BLOCK.test(before().trimEnd()));
      else if (')]}'.includes(token)) open.pop();
      else if (token === '\n' && !open.at(-1) && (isPython || !isContinued(source, index))) {
        if (/\S/.test(statement.code)) statements.push(statement);
        statement = { offset: at, code: '', literals: [] };
      }
    }
  }
}

function endOfString(source: string, from: number, quote: string): number {
  const isOneLine = quote === '"' || quote === "'";
  for (let at = from; at < source.length; at++) {
    if (source[at] === '\\') at++;
    else if (source.startsWith(quote, at) || (isOneLine && source[at] === '\n')) return at;
  }
  return source.length;
}

function onlyInterpolations(text: string, isPython: boolean): string {
  const parts = text.split(isPython ? /(\{[^{}]*\})/ : /(\$\{[^{}]*\})/);
  return parts.map((part, index) => (index % 2 === 1 ? part : ' '.repeat(part.length))).join('');
}

function isContinued(source: string, lineEnd: number): boolean {
  const [before, after] = [
    source.slice(Math.max(0, lineEnd - 2), lineEnd),
    source.slice(lineEnd + 1, lineEnd + 40),
  ];
  return /([=+?]|\|\||&&)$/.test(before) || /^ *([.?:+]|\|\|)/.test(after);
}
