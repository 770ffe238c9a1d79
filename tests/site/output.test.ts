import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandPath, run, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { skeletonBody, skill } from '../support/skills.ts';

const manySkills = (intro) =>
  Object.assign({}, ...Array.from({ length: 30 }, (_, at) => skill(`task-${at}`, { intro })));
const asText = (folder) =>
  JSON.stringify(Object.entries(readFiles(folder)).map(([path, bytes]) => [path, bytes.toString('base64')]));

async function builtLibrary(files) {
  const library = makeFolder(files);
  const { status, stderr } = await skillsite(library, ['build']);
  expect(status, stderr).toBe(0);
  return { library, out: join(library, '_site'), good: asText(join(library, '_site')) };
}

test('a build writes nothing in the library but _site, runs none of its code, and never reads that site as skills', async () => {
  const trap = 'process.exit(7)';
  const { library, out, good } = await builtLibrary({
    'main/SKILL.md': skill('main')['skills/main/SKILL.md'],
    'postcss.config.js': trap,
    'astro.config.mjs': trap,
  });
  expect((await skillsite(library, ['build'])).stdout).toContain('for 1 skill in _site');
  expect(readdirSync(library)).toEqual(['_site', 'astro.config.mjs', 'main', 'postcss.config.js']);
  expect(asText(out) === good).toBe(true);
});

test('errors stop the build and leave the last site; --allow-errors replaces it, stale pages too', async () => {
  const { library, out, good } = await builtLibrary({ ...skill('main'), ...skill('old') });
  renameSync(join(library, 'skills/old'), join(library, 'skills/new'));
  writeFiles(library, skill('new', { body: skeletonBody.replace('## Guardrails', '') }));
  const failed = await skillsite(library, ['build']);
  expect(failed.status).toBe(1);
  expect(failed.stdout).toMatch(/skills\/new\/SKILL\.md.*Guardrails/s);
  expect(asText(out) === good).toBe(true);
  expect((await skillsite(library, ['build', '--allow-errors'])).status).toBe(0);
  expect(readdirSync(join(out, 'skills'))).toEqual(['index.html', 'main', 'new']);
});

test('an --out that holds anything else is refused and left as it was', async () => {
  const { library, out } = await builtLibrary(skill('main'));
  writeFiles(out, { 'skills/main/notes.txt': 'mine' });
  const forged = makeFolder({ 'skillsite-build.json': '{}', 'thesis.txt': 'mine' });
  for (const target of [out, library, join(library, 'skills'), makeFolder({ '.git/HEAD': 'mine' }), forged]) {
    const before = asText(target);
    const { status, stderr } = await skillsite(library, ['build', '--out', target]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('left alone')]);
    expect(asText(target) === before).toBe(true);
  }
  for (const target of ['skills/main/SKILL.md', 'skills/main/SKILL.md/site']) {
    expect((await skillsite(library, ['build', '--out', target])).stderr).toContain(
      'SKILL.md is not a folder',
    );
  }
  expect((await skillsite(makeFolder(), ['build', library, '--out', '.'])).stderr).toContain(
    'the current folder',
  );
});

test('--out may be a new path or a link, and a file browser may have been in it', async () => {
  const library = makeFolder(skill('main'));
  const real = join(makeFolder(), 'new/deep');
  expect((await skillsite(library, ['build', '--out', real])).status).toBe(0);
  writeFiles(real, { 'skills/.DS_Store': '' });
  symlinkSync(real, join(library, '_site'));
  expect((await skillsite(library, ['build', '--base', '/x/'])).status).toBe(0);
  expect(lstatSync(join(library, '_site')).isSymbolicLink()).toBe(true);
  expect(String(readFiles(real)['index.html'])).toContain('/x/skills/main/');
});

test('a build killed at any moment leaves a whole site, and the next clears up', async () => {
  const { library, out, good } = await builtLibrary(manySkills('First.'));
  const next = (await builtLibrary(manySkills('Second.'))).good;
  const endings = [];
  const kills = fc.tuple(fc.nat(300), fc.constantFrom('SIGKILL', 'SIGKILL', 'SIGINT'));
  // A fast build outruns a late kill, so one comes at once.
  for (const [delay, signal] of await fc.sample(kills, { numRuns: 8, examples: [[0, 'SIGKILL']] })) {
    // A build with nothing to do writes nothing, so each one gets the text that the site does not have.
    writeFiles(library, manySkills(asText(out) === good ? 'Second.' : 'First.'));
    const watcher = watch(library);
    const child = spawn(process.execPath, [commandPath, 'build'], { cwd: library, stdio: 'ignore' });
    const exited = once(child, 'exit');
    // The clock starts at the first write, since a kill before it could harm nothing.
    await Promise.race([once(watcher, 'change'), exited]);
    watcher.close();
    await sleep(delay);
    child.kill(signal);
    endings.push((await exited)[1]);
    expect([good, next].includes(asText(out)), `${signal} after ${delay} ms`).toBe(true);
  }
  expect(endings).toContain('SIGKILL');
  writeFiles(library, manySkills('Second.'));
  expect((await skillsite(library, ['build'])).status).toBe(0);
  expect(asText(out) === next).toBe(true);
  expect(readdirSync(library)).toEqual(['_site', 'skills']);
});

test('a site that a killed build had just moved aside is put back, even by a build that fails', async () => {
  const { library, out, good } = await builtLibrary(skill('main'));
  const gone = spawn(process.execPath, ['--version']);
  await once(gone, 'exit');
  const work = join(library, `._site.skillsite-${gone.pid}-abc123`);
  mkdirSync(work);
  renameSync(out, join(work, 'previous'));
  writeFiles(library, skill('main', { body: '' }));
  expect((await skillsite(library, ['build'])).status).toBe(1);
  expect(asText(out) === good).toBe(true);
  expect(existsSync(work)).toBe(false);
});

test('builds that run at once all succeed and leave one whole site', async () => {
  const { library, out, good } = await builtLibrary(manySkills('Same.'));
  const results = await Promise.all([1, 2, 3].map(() => skillsite(library, ['build'])));
  expect(
    results.map(({ status }) => status),
    results.map(({ stderr }) => stderr).join(''),
  ).toEqual([0, 0, 0]);
  expect(asText(out) === good).toBe(true);
  expect(readdirSync(library)).toEqual(['_site', 'skills']);
});

test('a build that runs out of room says so and leaves the last site', async () => {
  const { library, out, good } = await builtLibrary(skill('main'));
  writeFiles(library, { 'skills/main/data.txt': 'x'.repeat(2_000_000) });
  // A cap on file size fails a write half-way, as a full disk does, and needs no privileges.
  const { status, stderr } = await run(
    'sh',
    ['-c', 'ulimit -f 1000; exec "$@"', 'sh', process.execPath, commandPath, 'build'],
    { cwd: library },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('file too large')]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(asText(out) === good).toBe(true);
  expect(readdirSync(library)).toEqual(['_site', 'skills']);
});

test('a build whose Pagefind dies says so and leaves the last site', async () => {
  const { library, out, good } = await builtLibrary(manySkills('Same.'));
  const program = join(makeFolder(), 'pagefind');
  writeFileSync(program, '#!/bin/sh\nhead -c 1 >/dev/null\nkill -9 $$\n', { mode: 0o755 });
  const { status, stderr } = await skillsite(library, ['build', '--no-cache'], {
    PAGEFIND_EXTENDED_BINARY_PATH: program,
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('Pagefind could not index the site')]);
  expect(stderr).not.toMatch(/^\s+at |Warning/m);
  expect(asText(out) === good).toBe(true);
  expect(readdirSync(library)).toEqual(['_site', 'skills']);
});

test('a rebuild keeps the date of a file that is the same, and fixes one that was tampered with', async () => {
  const { library, out, good } = await builtLibrary(skill('main'));
  const before = lstatSync(join(out, 'llms.txt')).mtimeMs;
  writeFiles(out, { 'index.html': 'Tampered.' });
  expect((await skillsite(library, ['build'])).status).toBe(0);
  expect(lstatSync(join(out, 'llms.txt')).mtimeMs).toBe(before);
  expect(asText(out) === good).toBe(true);
});

test('the commands that a build suggests keep its flags, and can be pasted', async () => {
  const body = 'No sections.';
  const library = makeFolder({
    ...skill('a', { body }),
    ...skill('b', { body }),
    ...skill('c', { body }),
    ...skill('d', { body }),
    ...skill('e', { body }),
  });
  const { stdout, stderr } = await skillsite(library, ['build', '--out', 'my site', '--allow-errors']);
  expect(stdout).toContain("skillsite build --out 'my site' --allow-errors --preset spec");
  expect(stderr).toContain("skillsite preview --out 'my site'");
});

test('a container user with no home can build, and is told when the folder around --out is locked', async () => {
  const confined = new URL('./confined-user.js', import.meta.url).href;
  const library = makeFolder(skill('main'));
  const env = { NODE_OPTIONS: `--import=${confined}`, XDG_CACHE_HOME: '' };
  const built = await skillsite(library, ['build'], env);
  expect(built.status, built.stderr).toBe(0);
  const refused = await skillsite(library, ['build', '--out', 'locked/site'], env);
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringContaining('locked cannot be written to'),
  ]);
});
