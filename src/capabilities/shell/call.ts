import { fitsOf, type Fit } from '../client-lookup.ts';
import type { Effect } from '../clients.ts';
import type { Command, Word } from './parse.ts';

/** A command with its wrappers taken off, and the variables that the script set filled in. */
export interface Call {
  /** The program's name in lower case, with no folder or `.exe`. Empty if the command only assigns. */
  name: string;
  /** The program as it was written. */
  program: string;
  args: Word[];
  /** The words in brackets after the program, as in `$client.PostAsync($url)`. */
  inner: Word[];
  offset: number;
  asRoot: boolean;
  /** The variables that it sets. */
  assigns: { name: string; value: Word }[];
  command: Command;
  /** The rows of the table of clients that it fits. */
  fits: Fit[];
}

const KEYWORD =
  /^(\$|PS>|!|&|if|then|elif|else|do|while|until|time|exec|nohup|env|builtin|xargs|return|timeout|nice|watch|setsid|stdbuf|command|RUN|arch|xcrun|caffeinate|cross-env|xvfb-run|retry|run_\w{1,30}|\w{1,30}_retry)$/;
/** Two words that start the program named next. */
const RUNNER =
  /^((poetry|pipenv|pdm|hatch|pixi|uv|conda) run|(bundle|pnpm) exec|cmd(\.exe)? \/[cC]) \w[\w-]*$/;
const TAKES_VALUE = /^-[ugnIP]$/;
const LONGEST_VALUE = 2000;
const MOST_FILLED = 4;

export function callOf(
  command: Command,
  variables: ReadonlyMap<string, string>,
  isPowerShell: boolean,
): Call {
  function filled(word: Word): Word {
    if (!word.text.includes('${')) return word;
    let left = MOST_FILLED;
    const valueOf = (whole: string, name: string) => (left-- > 0 ? (variables.get(name) ?? whole) : whole);
    return { ...word, text: word.text.replace(/\$\{(\w+)\}/g, valueOf) };
  }
  const { words } = command;
  const assigns: Call['assigns'] = [];
  let [at, asRoot, isDeclaring] = [0, false, false];
  for (let word = words[0]; word; word = words[++at]) {
    const [target = '', name] = /^(?:\[\w+\])?(?:\$\{)?([A-Za-z_]\w*)\}?(?:\+?=|$)/.exec(word.text) ?? [];
    const next = words[at + 2];
    if (name && target.endsWith('=')) {
      assigns.push({ name, value: filled({ ...word, text: word.text.slice(target.length) }) });
    } else if (isPowerShell && name && next && words[at + 1]?.text === '=') {
      assigns.push({ name, value: filled(next) });
      at++;
    } else if (/^(sudo|doas|pkexec|gsudo)$/.test(word.text)) asRoot = true;
    else if (isDeclaring) continue;
    else if (/^(local|export|declare|readonly)$/.test(word.text)) isDeclaring = true;
    // `command -v x` only looks a program up.
    else if (word.text === 'command' && /^-[vV]$/.test(words[at + 1]?.text ?? '')) break;
    else if (
      /^(run|exec|\/c)$/i.test(words[at + 1]?.text ?? '') &&
      RUNNER.test(`${word.text} ${words[at + 1]?.text} ${next?.text}`)
    )
      at++;
    else if (at > 0 && /^(-|\d+[smh]?$)/.test(word.text)) at += Number(TAKES_VALUE.test(word.text));
    else if (!KEYWORD.test(word.text)) break;
  }
  const [first, ...args] = words.slice(at).map(filled);
  const inner = first?.inner.flat().flatMap((given) => given.words.map(filled)) ?? [];
  const offset = (first ?? words[0])?.offset ?? 0;
  return startedAs(first?.text ?? '', { args, inner, offset, asRoot, assigns, command });
}

export function startedAs(program: string, rest: Omit<Call, 'name' | 'program' | 'fits'>): Call {
  // Claude Code's own command is the only one that starts with a slash and is no path.
  const name =
    program === '/plugin'
      ? program
      : fileNameOf(program)
          .toLowerCase()
          .replace(/\.exe$|(?<=.)@[\w.^~-]+$/, '');
  return Object.assign(rest, { name, program, fits: fitsOf(name, program, rest.args) });
}

export const fitOf = ({ fits }: Call, effect: Effect) => fits.find(({ does }) => does === effect);

/** The arguments that follow the words which a row names. */
export const argsAfter = ({ args }: Call, { named }: Fit) => args.slice(Math.max(-1, ...named) + 1);

/** The program with the words that a row names, such as `gh auth token`. */
export const namedBy = ({ name, args }: Call, { named }: Fit) =>
  [name, ...named.map((at) => args[at]?.text)].join(' ');

/** Whether a word starts with a variable or a placeholder, so that its value is not written down. */
export const isFilledIn = (text = '') => /^[$<{]/.test(text);

/** Values are cut short, or a few lines that each double one would fill the memory. */
export const valueToKeep = ({ text }: Word) => text.slice(0, LONGEST_VALUE);

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The arguments that are no options. `withValue` matches the options whose value follows them. */
export function operandsOf(args: Word[], withValue?: RegExp): Word[] {
  return args.filter(
    ({ text }, index) => !text.startsWith('-') && !withValue?.test(args[index - 1]?.text ?? ''),
  );
}

export function valueOf(args: Word[], option: RegExp): Word | undefined {
  const at = args.findIndex(({ text }) => option.test(text));
  return at === -1 ? undefined : args[at + 1];
}
