import picomatch from 'picomatch';
import { ancestorsOf } from '../model/paths.ts';

type PathTest = (path: string) => boolean;

const withSlashes = (glob: string) => glob.replace(/\\(?=[\w.*])/g, '/');

/** Matches that very path, from the library's top. */
function globMatcher(typed: string, prefix = ''): PathTest {
  const glob = typed.replace(/^\.?\/|\/$/g, '');
  if (glob === '') return () => false;
  // As in git, `a/**` is what lies in the folder, and not the folder.
  const isMatch = picomatch(prefix + glob.replace(/\/\*\*$/, '/**/*'), { dot: true, nonegate: true });
  // Folders such as `(drafts)` hold glob syntax.
  return (path) => path === glob || (prefix !== '' && path.endsWith(`/${glob}`)) || isMatch(path);
}

/** Matches a path when a glob matches it or a folder above it, from the library's top. */
export function pathMatcher(globs: string[]): PathTest {
  const tests = globs.map((glob) => globMatcher(withSlashes(glob).replace(/\/\*\*$/, '')));
  if (tests.length === 0) return () => false;
  return (path) => [path, ...ancestorsOf(path).slice(0, -1)].some((at) => tests.some((test) => test(at)));
}

/**
 * Reads the config's `exclude` as the lines of a `.gitignore`. The `ignore` package is no use here, since
 * these patterns may also hold braces and Windows paths.
 */
export function excludeMatcher(patterns: string[]): PathTest {
  if (patterns.length === 0) return () => false;
  const rules = patterns.map((pattern) => {
    const glob = withSlashes(pattern.replace(/^!/, ''));
    const fits = globMatcher(glob, /\/./.test(glob) ? '' : '**/');
    return { fits, excludes: !pattern.startsWith('!'), needsFolder: glob.endsWith('/') };
  });
  const folders = new Map([['.', false]]);
  function isExcluded(path: string, isFolder: boolean): boolean {
    const [parent = '.'] = ancestorsOf(path);
    if (!folders.has(parent)) folders.set(parent, isExcluded(parent, true));
    if (folders.get(parent)) return true;
    return (
      rules.findLast(({ fits, needsFolder }) => (isFolder || !needsFolder) && fits(path))?.excludes ?? false
    );
  }
  return (path) => isExcluded(path.replace(/\/$/, ''), path.endsWith('/'));
}
