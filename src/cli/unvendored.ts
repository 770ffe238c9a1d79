import type { Library } from '../model/library.ts';
import { tell } from './output.ts';

/** For commands that only read: says why skills of the base layer are missing. */
export function tellUnvendored(library: Library): void {
  for (const { rule, message, hint } of library.notices) {
    if (rule === 'upstream-not-vendored') tell(`warning: ${message}\n  ${hint}`);
  }
}
