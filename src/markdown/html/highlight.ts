import { createRequire } from 'node:module';
import type { HLJSApi, LanguageFn } from 'highlight.js';
import { timeBudget } from './time-budget.ts';

const require = createRequire(import.meta.url);

/** Loading all of highlight.js's grammars takes longer than most builds spend using them. */
const MORE_GRAMMARS = new Set(
  'apache awk clojure cmake dart dockerfile dos elixir erlang fsharp gherkin gradle groovy handlebars haskell http julia latex matlab nginx nix powershell properties protobuf scala'.split(
    ' ',
  ),
);
const ALIASES = new Map(
  Object.entries({
    astro: 'xml',
    bat: 'dos',
    cmd: 'dos',
    docker: 'dockerfile',
    env: 'ini',
    json5: 'json',
    jsonl: 'json',
    mdx: 'markdown',
    proto: 'protobuf',
    ps1: 'powershell',
    pwsh: 'powershell',
    shell: 'bash',
    svelte: 'xml',
    tex: 'latex',
    vue: 'xml',
    xaml: 'xml',
  }),
);

const LONGEST_CODE = 128 * 1024;
/** Grammars go quadratic on long lines and long gaps. Judging by shape keeps builds reproducible. */
const SLOW_SHAPE = /^.{1000}|(?<!\s)\s{400}/m;
/** Code that is shorter cannot take long enough to need interrupting. */
const SHORT_CODE = 4096;

let library: HLJSApi | undefined;

export type Highlight = (code: string, label: string) => string | undefined;

/** For one file. It gives undefined where the code should be shown plain. */
export function createHighlighter(): Highlight {
  const withinBudget = timeBudget();
  return (code, label) => {
    const language = grammarFor(label);
    if (!language || code.length > LONGEST_CODE || SLOW_SHAPE.test(code)) return undefined;
    const work = () => library?.highlight(code, { language, ignoreIllegals: true }).value;
    return withinBudget(work, code.length < SHORT_CODE);
  };
}

function grammarFor(label: string): string | undefined {
  const name = ALIASES.get(label.toLowerCase()) ?? label.toLowerCase();
  if (['', 'text', 'txt', 'plaintext'].includes(name)) return undefined;
  library ??= require('highlight.js/lib/common') as HLJSApi;
  if (MORE_GRAMMARS.has(name) && !library.getLanguage(name)) {
    library.registerLanguage(name, require(`highlight.js/lib/languages/${name}`) as LanguageFn);
  }
  return library.getLanguage(name) && name;
}
