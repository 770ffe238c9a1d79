import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

let library;
const inSite = (path) => join(library, '_site', path);
const build = (env) => skillsite(library, ['build'], env);

beforeAll(async () => {
  library = makeFolder({ ...skill('one'), ...skill('two') });
  expect((await build()).status).toBe(0);
});

/** Makes the first `count` renames of the site fail, as they do on Windows while a program has it open. */
function busyFor(count) {
  const folder = makeFolder({
    'busy.mjs': `import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      const rename = fs.renameSync;
      let left = ${count};
      fs.renameSync = (from, to) => {
        if (from.endsWith('_site') && left-- > 0) throw Object.assign(new Error('busy'), { code: 'EPERM' });
        rename(from, to);
      };
      syncBuiltinESMExports();`,
  });
  return { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'busy.mjs'))}` };
}

test('a build with nothing to do does not touch the folder', async () => {
  const state = () => ['.', 'index.html'].map((path) => statSync(inSite(path)).ctimeMs);
  const before = state();
  expect((await build()).stdout).toContain('for 2 skills');
  expect(state()).toEqual(before);
});

test('a deleted file is made again, and so is one that was edited with its size and date kept', async () => {
  const paths = [inSite('llms.txt'), inSite('full-text/pagefind-entry.json')];
  const good = paths.map((path) => readFileSync(path, 'utf8'));
  const { atimeMs, mtimeMs } = statSync(paths[0]);
  writeFileSync(paths[0], good[0].replace('one', 'eno'));
  utimesSync(paths[0], atimeMs / 1000, mtimeMs / 1000);
  rmSync(paths[1]);
  expect((await build()).status).toBe(0);
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(good);
});

test('a busy folder is tried again, and one that stays busy is explained and left whole', async () => {
  writeFiles(library, skill('one', { intro: 'Edited.' }));
  const refused = await build(busyFor(Infinity));
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('is in use')]);
  expect(readFileSync(inSite('skills/one/index.html'), 'utf8')).not.toContain('Edited.');
  expect((await build(busyFor(2))).status).toBe(0);
  expect(readFileSync(inSite('skills/one/index.html'), 'utf8')).toContain('Edited.');
});

test('a command that is run again prints the same, and undoes a build with other options', async () => {
  await build();
  const [first, page] = [await build(), readFileSync(inSite('index.html'), 'utf8')];
  expect((await skillsite(library, ['build', '--base', '/other/'])).status).toBe(0);
  const again = await build();
  expect(again.stdout).toBe(first.stdout);
  // Only the build that had work to do shows its progress.
  expect([first, again].map(({ stderr }) => stderr.includes('Writing the site'))).toEqual([false, true]);
  expect(readFileSync(inSite('index.html'), 'utf8')).toBe(page);
});
