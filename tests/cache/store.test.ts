import { existsSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { ContentCache } from '../../src/cache/content-cache.ts';
import { LibraryStore } from '../../src/cache/library-store.ts';
import { deepStampOf, stampOf } from '../../src/cache/stamp.ts';
import { createHighlighter } from '../../src/markdown/html/highlight.ts';
import { repositoryRoot, run } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';

const open = (home, library = '/library', stamp = 'stamp') =>
  new ContentCache(new LibraryStore(home, library, stamp));
const valueOf = (key, size = 10_000) => `${key} `.padEnd(size, 'x');
const range = (count, prefix = 'key') => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const sizeOf = (home) => Object.values(readFiles(home)).reduce((sum, bytes) => sum + bytes.length, 0);

/** One command's run. Gives the keys that it had to compute. */
function use(home, keys, { kind = 'page', size = 10_000, cache = open(home) } = {}) {
  const computed = [];
  for (const key of keys) {
    const value = cache.remember([kind, key], () => (computed.push(key), valueOf(key, size)));
    expect(value === valueOf(key, size), key).toBe(true);
  }
  cache.save();
  return computed;
}

/** Runs `code` in a process of its own, where `cache` is open. */
function inProcess(home, code, limit = 'unlimited') {
  const from = (name) => JSON.stringify(join(repositoryRoot, 'src/cache', name));
  const script = `import { ContentCache } from ${from('content-cache.ts')};
    import { LibraryStore } from ${from('library-store.ts')};
    const cache = new ContentCache(new LibraryStore(${JSON.stringify(home)}, '/library', 'stamp'));
    const use = (key) => {
      const value = (key + ' ').padEnd(10000, 'x');
      if (cache.remember(['page', key], () => value) !== value) throw new Error('Wrong value');
    };
    ${code}`;
  const command = `trap '' XFSZ; ulimit -f ${limit}; "$0" --input-type=module -e "$1"`;
  return run('sh', ['-c', command, process.execPath, script]);
}

test('a run writes only what is new, and nothing when nothing is', () => {
  const home = makeFolder();
  use(home, range(100));
  const [before, size] = [Object.keys(readFiles(home)), sizeOf(home)];
  expect(use(home, range(100))).toEqual([]);
  expect(Object.keys(readFiles(home))).toEqual(before);
  expect(use(home, range(101))).toEqual(['key100']);
  expect(Object.keys(readFiles(home))).toEqual(expect.arrayContaining(before));
  expect(sizeOf(home) - size).toBeLessThan(11_000);
});

test('runs that use little, or another kind of result, evict nothing', () => {
  const home = makeFolder();
  use(home, range(100));
  for (const key of range(40, 'edit')) {
    use(home, [key]);
    use(home, range(5, key), { kind: 'other' });
  }
  expect(use(home, [...range(100), ...range(40, 'edit')])).toEqual([]);
});

test('after many edits it is small, in few files, and still holds what is in use', () => {
  const home = makeFolder();
  use(home, range(30));
  for (const round of range(100, 'round')) {
    const edited = range(2, round);
    expect(use(home, [...range(30), ...edited])).toEqual(edited);
  }
  expect(sizeOf(home)).toBeLessThan(3 * 32 * 10_000);
  expect(Object.keys(readFiles(home)).length).toBeLessThanOrEqual(16);
});

test('the last value set is the one read, however its packs were merged', () => {
  const home = makeFolder();
  for (const round of range(50)) {
    const cache = open(home);
    cache.set(['record', 'out'], round);
    cache.save();
    expect(open(home).get(['record', 'out'])).toBe(round);
  }
});

test('no damage gives a wrong result, and the next run repairs it', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.boolean(), async (place, bits, cut) => {
      const home = makeFolder();
      use(home, range(5), { size: 40 });
      const [[path, bytes]] = Object.entries(readFiles(home));
      bytes[place % bytes.length] ^= bits;
      if (cut) truncateSync(join(home, path), place % bytes.length);
      else writeFileSync(join(home, path), bytes);
      expect(use(home, range(5), { size: 40 })).not.toEqual([]);
      expect(use(home, range(5), { size: 40 })).toEqual([]);
    }),
  );
});

test('commands that run at once each get right results, and keep what the others stored', async () => {
  const home = makeFolder();
  const first = open(home);
  first.remember(['page', 'a'], () => valueOf('a'));
  await inProcess(home, "use('b'); cache.save();");
  first.save();
  expect(use(home, ['a', 'b'])).toEqual([]);

  const churn = (name) =>
    `for (let turn = 0; turn < 60; turn++) { use('a'); use('${name}' + turn); cache.save(); }`;
  const results = await Promise.all(['x', 'y', 'z'].map((name) => inProcess(home, churn(name))));
  expect(results.map(({ status, stderr }) => status && stderr)).toEqual([0, 0, 0]);
  use(home, ['a', 'x59', 'y59', 'z59']);
});

test('a killed command loses nothing older, and what it left is cleared', async () => {
  const home = makeFolder();
  use(home, ['a']);
  await inProcess(home, "use('b'); process.kill(process.pid, 'SIGKILL');");
  const partial = () => Object.keys(readFiles(home)).filter((path) => path.endsWith('.partial'));
  expect(partial()).toHaveLength(1);
  expect(use(home, ['a', 'b'])).toEqual(['b']);
  expect(partial()).toEqual([]);
});

test('when a write finds no room, results are still right and the room is given back', async () => {
  const home = makeFolder();
  use(home, ['a']);
  const before = Object.keys(readFiles(home));
  const code = "for (let at = 0; at < 60; at++) { use('k' + (at % 30)); use('a'); } cache.save();";
  expect(await inProcess(home, code, '64')).toMatchObject({ status: 0 });
  expect(Object.keys(readFiles(home))).toEqual(before);
});

test('stores that are unused, or of older code, are removed', () => {
  const home = makeFolder();
  function storeFrom(days, library, stamp) {
    const known = readdirSync(home);
    use(home, ['a'], { cache: open(home, library, stamp) });
    const path = join(
      home,
      readdirSync(home).find((name) => !known.includes(name)),
    );
    utimesSync(path, new Date(), new Date(statSync(path).mtimeMs - days * 24 * 60 * 60 * 1000));
    return path;
  }
  const stores = [
    storeFrom(15, '/forgotten', 'one'),
    storeFrom(13, '/other', 'one'),
    storeFrom(2, '/library', 'one'),
    storeFrom(1, '/library', 'two'),
    storeFrom(0, '/library', 'three'),
  ];
  expect(stores.map((path) => existsSync(path))).toEqual([false, true, false, true, true]);
});

test('code that was shown plain for lack of time is highlighted by the next run', () => {
  const cache = open(makeFolder());
  const page = () =>
    cache.remember(['html', 'page'], () => {
      const highlight = createHighlighter();
      return [highlight('let a', 'js'), highlight('let b', 'js')];
    });
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  const slow = page();
  clock.mockRestore();
  expect(slow[1]).toBeUndefined();
  expect(page()[1]).toContain('hljs-keyword');
});

test('the stamp changes with our code, and with any dependency that package.json lists', () => {
  const folder = makeFolder({
    'package.json': JSON.stringify({ dependencies: { one: '*', '@new/two': '*' } }),
    'dist/fingerprint.txt': 'a',
    'node_modules/one/package.json': '{"version":"1.0.0"}',
    'node_modules/@new/two/package.json': '{"version":"1.0.0","exports":{}}',
  });
  const changes = [
    {},
    { 'dist/fingerprint.txt': 'b' },
    { 'node_modules/one/package.json': '{"version":"1.0.1"}' },
    { 'node_modules/@new/two/package.json': '{"version":"1.0.1","exports":{}}' },
  ];
  const stamps = changes.map((change) => stampOf(writeFiles(folder, change)));
  expect(new Set(stamps).size).toBe(changes.length);
  expect(stampOf(folder)).toBe(stamps.at(-1));
});

test('the deep stamp changes with a dependency of a dependency, even in a cycle', () => {
  const folder = makeFolder({
    'package.json': '{"dependencies":{"one":"*"}}',
    'node_modules/one/package.json': '{"dependencies":{"two":"*"},"optionalDependencies":{"absent":"*"}}',
  });
  const stampWith = (version) => {
    const two = JSON.stringify({ version, peerDependencies: { one: '*' } });
    writeFiles(folder, { 'node_modules/one/node_modules/two/package.json': two });
    return deepStampOf(join(folder, 'package.json'));
  };
  expect(stampWith('1.0.0')).toBe(stampWith('1.0.0'));
  expect(stampWith('1.0.0')).not.toBe(stampWith('1.0.1'));
});
