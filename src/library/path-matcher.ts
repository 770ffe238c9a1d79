import picomatch from 'picomatch';

/** Matches a path when a glob matches it or a folder above it. */
export function pathMatcher(globs: string[]): (path: string) => boolean {
  const tidy = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).filter(Boolean);
  return tidy.length > 0
    ? picomatch(
        tidy.flatMap((glob) => [glob, `${glob}/**`]),
        { dot: true },
      )
    : () => false;
}
