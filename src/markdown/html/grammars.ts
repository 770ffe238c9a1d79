// Prism's grammars, each loaded when it is first needed. Prism's own loader needs a global, which an Astro project may share.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { once } from '../../model/lazy.ts';

export type Token = string | { type: string; alias?: string | string[]; content: Token | Token[] };

interface Prism {
  languages: Record<string, object | undefined>;
  tokenize(code: string, grammar: object): Token[];
}

type Listed = Partial<Record<'alias' | 'require' | 'optional' | 'modify', string | string[]>>;

const require = createRequire(import.meta.url);
/** Labels in real skills that Prism does not know. */
const ALIASES =
  'astro:markup bat:batch c#:csharp c++:cpp cc:cpp cjs:javascript cmd:batch console:shell-session env:ini golang:go h:c hpp:cpp jsonc:json jsonl:json kql:kusto make:makefile mdx:markdown mjs:javascript mts:typescript patch:diff pl:perl proto:protobuf ps1:powershell psm1:powershell pwsh:powershell rs:rust svelte:markup terraform:hcl tf:hcl vue:markup xaml:markup xsd:markup zsh:bash';
/** They change the grammar of markup, so they come first and always. */
const FIRST = ['markup', 'css', 'javascript'];

const loader = once(() => {
  const { languages } = require('prismjs/components.json') as { languages: Record<string, Listed> };
  // With one that changes another, the result would depend on what the thread had highlighted before.
  const listed = new Map(
    Object.entries(languages).filter(([id, { modify }]) => id !== 'meta' && (!modify || FIRST.includes(id))),
  );
  const ids = new Map([
    ...[...listed].flatMap(([id, { alias = [] }]) => [id, alias].flat().map((name) => [name, id] as const)),
    ...ALIASES.split(' ').map((pair) => pair.split(':') as [string, string]),
  ]);
  const run = (id: string, parameters: string[]) =>
    compileFunction(readFileSync(require.resolve(`prismjs/components/prism-${id}.js`), 'utf8'), parameters);
  const core = { exports: {} };
  run('core', ['module', 'global'])(core);
  const prism = core.exports as Prism;

  function load(id: string): void {
    const entry = listed.get(id);
    if (!entry) return;
    listed.delete(id);
    for (const needed of [entry.require ?? [], entry.optional ?? []].flat()) load(needed);
    run(id, ['Prism'])(prism);
  }
  FIRST.forEach(load);
  return { ids, load, prism };
});

/** Undefined for a label that names no language. */
export function tokenizerFor(label: string): ((code: string) => Token[]) | undefined {
  if (/^(te?xt|plaintext|mermaid|)$/i.test(label)) return undefined;
  const { ids, load, prism } = loader();
  const id = ids.get(label.toLowerCase());
  if (id) load(id);
  const grammar = id && prism.languages[id];
  return grammar ? (code) => prism.tokenize(code, grammar) : undefined;
}
