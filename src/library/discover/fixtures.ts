import type { Plugin } from '../../model/plugin.ts';
import { ancestorsOf, shortPathFrom } from '../../model/paths.ts';
import { MARKETPLACE_FILES } from '../plugins/formats.ts';

const TESTS = /^(_*tests?_*|specs?|e2e|evals?|.+[._-]tests)$/i;
const TEST_DATA = /^(_*(test[_-]?)?fixtures?_*|test[_-]?data|__mocks__)$/i;

/** Whether a folder lies among a repository's tests. Below a `skills` folder, `test` is only a category. */
export function isAmongTests(location: string, root = '.'): boolean {
  const folders = shortPathFrom(root, ancestorsOf(location)[0] ?? '.').split('/');
  const outer = folders.includes('skills') ? folders.slice(0, folders.indexOf('skills')) : folders;
  return (
    location !== root &&
    (outer.some((name) => TESTS.test(name)) || folders.some((name) => TEST_DATA.test(name)))
  );
}

/** What the marketplace at the top lists is meant for its users, wherever it lies. */
export function isTestPlugin({ root = '.', declarations }: Plugin, path?: string): boolean {
  const isListed = declarations.some(({ location }) => MARKETPLACE_FILES.some(([top]) => top === location));
  const places = [root, ...declarations.flatMap(({ kind, location }) => (kind === 'entry' ? location : []))];
  return !isListed && places.some((place) => isAmongTests(place, path));
}
