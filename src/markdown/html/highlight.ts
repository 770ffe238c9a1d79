import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import type { HLJSApi, LanguageFn } from 'highlight.js';
import { noteTimeout } from '../../model/timeouts.ts';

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
/** The backstop for slow code of any other shape, which real code is nowhere near. */
const MILLISECONDS_PER_FILE = 4000;

let library: HLJSApi | undefined;
const watchdog = { script: new Script('work()'), context: createContext({}) };

export type Highlight = (code: string, label: string) => string | undefined;

/** For one file. It gives undefined where the code should be shown plain. */
export function createHighlighter(): Highlight {
  let timeLeft = MILLISECONDS_PER_FILE;
  return (code, label) => {
    const language = grammarFor(label);
    if (!language || code.length > LONGEST_CODE || SLOW_SHAPE.test(code)) return undefined;
    if (timeLeft < 1) {
      noteTimeout();
      return undefined;
    }
    const work = () => library?.highlight(code, { language, ignoreIllegals: true }).value;
    const start = performance.now();
    try {
      // Only a script's timeout can stop a regular expression, and it costs a thread, so short code goes without.
      if (code.length < 4096) return work();
      watchdog.context.work = work;
      return watchdog.script.runInContext(watchdog.context, { timeout: Math.ceil(timeLeft) }) as string;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') noteTimeout();
      return undefined;
    } finally {
      timeLeft -= performance.now() - start;
    }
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
