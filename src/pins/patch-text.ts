import { isNeverPublished } from '../model/never-published.ts';
import { withLf } from './fingerprint.ts';

/** A patch as pages show it. One that is already stored may hold a file that is never published. */
export function shownPatch(patch: Uint8Array): string {
  const parts = new TextDecoder().decode(withLf(patch)).split(/^(?=diff --git )/m);
  return parts.filter((part) => !isNeverPublished(pathOf(part))).join('');
}

/** The header names the path twice, as `a/<path> b/<path>`, perhaps in quotes. */
function pathOf(part: string): string {
  return /^diff --git "?a\/(.+?)"? "?b\/\1"?$/m.exec(part)?.[1] ?? '';
}
