import picomatch from 'picomatch';
import { isWithin } from '../model/paths.ts';

/** Matches a path when a glob matches it or a folder above it. */
export function pathMatcher(globs: string[]): (path: string) => boolean {
  const tidy = globs
    .map((glob) => glob.replace(/\\(?=[\w.*])/g, '/').replace(/^\.?\/|\/$/g, ''))
    .filter(Boolean);
  if (tidy.length === 0) return () => false;
  // A leading `!` would otherwise match everything else.
  const isMatch = picomatch(
    tidy.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nonegate: true },
  );
  // Folders such as `(drafts)` hold glob syntax.
  return (path) => isMatch(path) || tidy.some((glob) => isWithin(glob, path));
}
