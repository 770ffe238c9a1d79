import { createRequire } from 'node:module';

interface Parsers {
  '@lezer/python': typeof import('@lezer/python');
  '@lezer/javascript': typeof import('@lezer/javascript');
  'smol-toml': typeof import('smol-toml');
}

const load = createRequire(import.meta.url);

/** Most runs find every file in the cache, so a parser is loaded only when a file needs it. */
export const loadParser = <Name extends keyof Parsers>(name: Name) => load(name) as Parsers[Name];
