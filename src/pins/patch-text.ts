import { isNeverPublished } from '../model/never-published.ts';
import { withLf } from './fingerprint.ts';
import { isWithin } from '../model/paths.ts';

/** A patch as pages show it. One that is already stored may hold a file that is never published. */
export function shownPatch(patch: Uint8Array): string {
  return patchOf(new TextDecoder().decode(withLf(patch)), (path) => !isNeverPublished(path));
}

/** The part of a patch that changes the wanted files. */
export function patchOf(patch: string, isWanted: (path: string) => boolean): string {
  return patch
    .split(/^(?=diff --git )/m)
    .filter((part) => isWanted(pathOf(part)))
    .join('');
}

/** The part of a patch that lies in `folder`, with its paths from there. */
export function patchWithin(patch: string, folder: string): string {
  const [inside, start] = [patchOf(patch, (path) => isWithin(folder, path)), `/${folder}/`];
  return inside.replace(/^(diff --git |--- "?a\/|\+\+\+ "?b\/).*/gm, (line) =>
    line.replaceAll(`a${start}`, 'a/').replaceAll(`b${start}`, 'b/'),
  );
}

/** The header names the path twice, as `a/<path> b/<path>`, perhaps in quotes. */
function pathOf(part: string): string {
  return /^diff --git "?a\/(.+?)"? "?b\/\1"?$/m.exec(part)?.[1] ?? '';
}
