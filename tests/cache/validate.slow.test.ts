import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const body = 'Read [the notes](notes.md#setup), and then [[other]].';
const files = { ...skill('main', { body }), ...skill('other'), 'skills/main/notes.md': '# Setup\n' };
const storedIn = (home) => Object.keys(readFiles(home)).filter((path) => path.endsWith('.pack'));

test('validate run again reports each kind of change, as a run with no cache does', async () => {
  const library = makeFolder(files);
  const at = (path) => join(library, path);
  const validate = (...flags) => skillsite(library, ['validate', '--preset', 'spec', ...flags]);
  const changes = {
    'an edit that keeps the size and date'() {
      const { atime, mtime } = statSync(at('skills/main/notes.md'));
      writeFiles(library, { 'skills/main/notes.md': '# Setip\n' });
      utimesSync(at('skills/main/notes.md'), atime, mtime);
    },
    'a new file': () => writeFiles(library, { 'skills/main/scripts/unused.py': 'pass\n' }),
    'an ignore file': () => writeFiles(library, { '.gitignore': 'notes.md\n' }),
    'a broken link': () => writeFiles(library, { 'skills/main/gone': symlink('nowhere') }),
    'an empty folder': () => mkdirSync(at('skills/empty')),
    'a rename': () => renameSync(at('skills/other'), at('skills/another')),
    'a config': () => writeFiles(library, { 'skillsite.config.json': '{"rules":{"name-mismatch":"off"}}' }),
    'a deletion': () => rmSync(at('skills/another'), { recursive: true }),
  };
  let last = await validate();
  for (const [name, change] of Object.entries(changes)) {
    change();
    const cached = await validate();
    expect(cached.stdout, name).toContain('checked');
    expect(cached.stdout, name).not.toBe(last.stdout);
    expect(cached, name).toEqual(await validate('--no-cache'));
    last = cached;
  }
  expect(await validate()).toEqual(last);
});

test('a remembered report is not given for other flags', async () => {
  const library = makeFolder({ ...files, 'skills/main/scripts/unused.py': 'pass\n' });
  const spec = ['--preset', 'spec'];
  const flagSets = [
    spec,
    [...spec, '--strict'],
    [...spec, '--format', 'json'],
    [],
    [...spec, 'skills/other'],
  ];
  const results = [];
  for (const flags of flagSets) results.push(await skillsite(library, ['validate', ...flags]));
  results.push(await skillsite(library, ['validate', ...spec], { FORCE_COLOR: '1', NO_COLOR: '' }));
  expect(new Set(results.map((result) => JSON.stringify(result))).size).toBe(results.length);
});

test('validate keeps what build stored, adds nothing when run again, and with --no-cache writes nothing', async () => {
  const [library, home] = [makeFolder(files), makeFolder()];
  const env = { XDG_CACHE_HOME: home, NODE_COMPILE_CACHE: undefined };
  const command = (...args) => skillsite(library, [...args, '--preset', 'spec'], env);
  await command('validate', '--no-cache');
  expect(readdirSync(home)).toEqual([]);

  await command('build');
  const built = storedIn(home);
  await command('validate');
  const validated = storedIn(home);
  expect(built).not.toEqual([]);
  expect(validated).toEqual(expect.arrayContaining(built));
  expect(validated.length).toBeGreaterThan(built.length);
  await command('validate');
  expect(storedIn(home)).toEqual(validated);
});

test('a relative XDG_CACHE_HOME puts nothing in the library', async () => {
  const [library, HOME] = [makeFolder(files), makeFolder()];
  await skillsite(library, ['validate'], { XDG_CACHE_HOME: 'cache', HOME, NODE_COMPILE_CACHE: undefined });
  expect(readdirSync(library)).toEqual(['skills']);
  expect(storedIn(join(HOME, '.cache'))).not.toEqual([]);
});
