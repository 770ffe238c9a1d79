export interface Word {
  /** Without its quotes. A variable stays as `${NAME}`, and a substitution becomes `${}`. */
  text: string;
  offset: number;
  /** What its `$(…)`, `<(…)` and backticks run. */
  inner: Pipeline[];
  /** The variables that it expands. */
  variables: string[];
}

export interface Command {
  words: Word[];
  /** The files after `>`, and those after `<`. */
  writes: Word[];
  reads: Word[];
  heredoc?: { text: string; offset: number };
  /** It may be only the items of a list, a part of a test, or the pattern of a `case`. */
  isData?: boolean;
}

export type Pipeline = Command[];

const DEEPEST = 24;
const PLAIN = /[^\s'"`$\\|&;()<>{}]+/y;
const SIMPLE_WORD = /[\w./-][\w./:=@,+-]*(?=[ \n]|$)/y;
const ARITHMETIC = /\$?\(\((?:[\w\s+*/%<>=!;,?:{}#[\]@-]|\$(?!\()){0,300}\)\)/y;
/** A manual writes the values of an option as `a|b`. */
const CHOICE = /^\w\|[\w-]+(?:[|\]>\n]| [<[]|$)/;
const TEST = /(?:(?:if|elif|while|until|!) )*\[\[ /y;
const IN_QUOTES = /[^"`$\\]+/y;
const VARIABLE = /\$(?:\{(?:env:)?(\w+)(?::?[-=]([^{}\n]{0,300}))?[^{}\n]{0,300}\}|(?:env:)?(\w+))/iy;
const PLACEHOLDER = /<[A-Za-z][\w ./|:@-]{0,60}(?<! )>|\{\{?[\w ./|,:-]{0,80}\}\}?/y;
const REDIRECT = /(?:\d?>&[\d-]|[\d&*]?>>?\|?|<<<|<<-?|<)/y;

/** Splits shell or PowerShell into commands in one pass. It accepts any text, since fences hold fragments. */
export function parseShell(
  text: string,
  isPowerShell: boolean,
): { pipelines: Pipeline[]; isTooDeep: boolean } {
  const escape = isPowerShell ? '`' : '\\';
  const heredocs: { command: Command; end: string }[] = [];
  let at = 0;
  let isTooDeep = false;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function upTo(mark: string): string {
    const [from, end] = [at, text.indexOf(mark, at)];
    at = end === -1 ? text.length : end;
    return text.slice(from, at);
  }

  function readHeredocs(): void {
    for (const { command, end } of heredocs.splice(0)) {
      const offset = at;
      let last = at;
      for (; at < text.length; last = ++at) if (upTo('\n').trim() === end) break;
      command.heredoc = { text: text.slice(offset, last), offset };
    }
  }

  function readList(closer: string | undefined, depth: number): Pipeline[] {
    const pipelines: Pipeline[] = [[]];
    let command: Command | undefined;
    let [isPiped, groups, testEnd] = [false, 0, 0];
    function current(): Command {
      if (command) return command;
      if (!isPiped) pipelines.push([]);
      command = {
        words: [],
        writes: [],
        reads: [],
        isData: at < testEnd || (isPiped && CHOICE.test(text.slice(at - 2, at + 40))),
      };
      isPiped = false;
      TEST.lastIndex = at;
      if (TEST.test(text)) testEnd = at + text.slice(at, at + 500).indexOf(' ]]');
      pipelines.at(-1)?.push(command);
      return command;
    }
    while (at < text.length) {
      const character = text.charAt(at);
      if (character === closer && groups === 0) break;
      if (character === ' ') at++;
      else if (character >= 'a' && character <= 'z') readPart(current(), closer, depth);
      else if (character === escape && take(/.[ \t]*\n/y)) continue;
      else if (character !== '\n' && take(/[^\S\n]+/y)) continue;
      else if (character === '#') upTo('\n');
      else if (character === '(' && !isPowerShell && take(ARITHMETIC)) continue;
      else if (isPowerShell && take(/<#[^]*?(?:#>|$)/y)) continue;
      else if (take(/\|(?!\|)&?/y)) [command, isPiped] = [undefined, true];
      else if (
        take(isPowerShell ? /&&|\|\||[;\n)}]|\{(?![\w-]+\})/y : /&&|\|\||[;\n()]|&(?!>)|[{}](?=\s|$)/y)
      ) {
        // A bracket that closes nothing ends a pattern of a `case`.
        if (character === ')' && groups === 0 && !isPowerShell)
          for (const one of command ? (pipelines.at(-1) ?? []) : []) one.isData = true;
        command = undefined;
        if (character === '(') groups++;
        else if (character === ')') groups = Math.max(0, groups - 1);
        else if (character === '\n') readHeredocs();
      } else readPart(current(), closer, depth);
    }
    at++;
    return pipelines.filter((pipeline) => pipeline.length > 0);
  }

  function readPart(command: Command, closer: string | undefined, depth: number): void {
    const simple = take(SIMPLE_WORD)?.[0];
    if (simple)
      return void command.words.push({ text: simple, offset: at - simple.length, inner: [], variables: [] });
    PLACEHOLDER.lastIndex = at;
    const operator = text[at + 1] === '(' || PLACEHOLDER.test(text) ? undefined : take(REDIRECT)?.[0];
    if (operator?.includes('>&')) return;
    if (operator) take(/[ \t]+/y);
    const from = at;
    const word = readWord(closer, depth);
    if (!operator && at === from) at++;
    else if (!operator || operator === '<<<') command.words.push(word);
    else if (!operator.startsWith('<<')) command[operator === '<' ? 'reads' : 'writes'].push(word);
    else if (/^[A-Za-z_]/.test(word.text)) heredocs.push({ command, end: word.text });
  }

  function readWord(closer: string | undefined, depth: number): Word {
    const word: Word = { text: '', offset: at, inner: [], variables: [] };
    let isQuoted = false;
    function substitute(end: string, isList = false): void {
      word.text += '${}';
      if (depth === DEEPEST) return void (isTooDeep = true);
      for (const pipeline of readList(end, depth + 1))
        word.inner.push(isList ? pipeline.map((command) => ({ ...command, isData: true })) : pipeline);
    }
    while (at < text.length) {
      const character = text.charAt(at);
      let match: RegExpExecArray | null;
      if (character === '`' && closer === '`') break;
      if (isPowerShell && !isQuoted && (match = take(/=?@(["'])\n/y))) {
        word.text += upTo(`\n${match[1]}@`);
        at += 3;
      } else if ((match = take(isQuoted ? IN_QUOTES : PLAIN))) word.text += match[0];
      else if (character === escape) {
        const next = text.charAt(at + 1);
        if (next === '\n' && !isQuoted) break;
        // A backslash before a letter is most often part of a Windows path.
        word.text += /\w/.test(next) ? character + next : next.replace('\n', '');
        at += 2;
      } else if (character === '"') [isQuoted, at] = [!isQuoted, at + 1];
      else if (character === "'") {
        at++;
        word.text += upTo("'");
        at++;
      } else if (!isPowerShell && text.startsWith('$((', at) && take(ARITHMETIC)) word.text += '${}';
      else if (take(isQuoted ? /\$\(/y : isPowerShell ? /\$?\(/y : /[$<>]\(|(?<==)\(/y))
        substitute(')', character === '(');
      else if (take(/`/y)) substitute('`');
      else if ((match = take(VARIABLE))) {
        const name = match[1] ?? match[3] ?? '';
        word.text += match[2]?.includes('/') ? match[2] : `\${${name}}`;
        if (!isPowerShell || /env:/i.test(match[0])) word.variables.push(name);
      } else if ((match = take(PLACEHOLDER) ?? take(isPowerShell ? /[$\\]/y : /[${}]/y)))
        word.text += match[0];
      else break;
    }
    return word;
  }

  return { pipelines: readList(undefined, 0), isTooDeep };
}
