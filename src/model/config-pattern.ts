import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';

const compiled = new Map<string, RE2JS>();

/**
 * A regular expression from the config. RE2 takes time in proportion to the text, so no pattern can hang a
 * check. Throws on bad syntax, and on lookarounds and backreferences, which RE2 lacks for that reason.
 */
export function configPattern(source: string): RE2JS {
  const known = compiled.get(source);
  if (known) return known;
  const engine = createRequire(import.meta.url)('re2js') as { RE2JS: typeof RE2JS };
  const pattern = engine.RE2JS.compile(source);
  compiled.set(source, pattern);
  return pattern;
}
