import type { Library } from '../model/library.ts';
import { notices } from '../validate/notices.ts';
import { upstreamNotVendored } from '../validate/rules/upstream-not-vendored.ts';
import { tell } from './output.ts';

/** For commands that only read: says why skills of the base layer are missing. */
export function tellUnvendored(library: Library): void {
  for (const { message, hint } of notices(library.facts, [upstreamNotVendored]))
    tell(`warning: ${message}\n  ${hint}`);
}
