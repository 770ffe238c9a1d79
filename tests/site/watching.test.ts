import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { startDev } from '../support/site.ts';
import { skill } from '../support/skills.ts';

async function startWatching(files) {
  const server = await startDev(files);
  const shows = (name, text) =>
    expect.poll(async () => (await fetch(`${server.url}skills/${name}/`)).text()).toContain(text);
  async function save(name, intro) {
    writeFiles(server.library, skill(name, { intro }));
    await shows(name, intro);
  }
  return { shows, save, ...server };
}

test.for(['skills/main', 'skills'])(
  'changes still show after another folder takes the place of %s',
  async (folder) => {
    const { library, shows, save } = await startWatching(skill('main'));
    const next = makeFolder(skill('main', { intro: 'Replaced.' }));
    renameSync(join(library, folder), join(next, 'gone'));
    renameSync(join(next, folder), join(library, folder));
    await shows('main', 'Replaced.');
    // A late event from the swap would otherwise pick up the next change by chance.
    await sleep(500);
    writeFiles(library, { 'skills/main/added.md': 'New.' });
    await shows('main', 'added.md');
    await save('main', 'Edited.');
  },
);

test('a folder that git no longer ignores is watched', async () => {
  const { library, shows, save } = await startWatching({
    ...skill('main'),
    ...skill('draft'),
    '.gitignore': 'draft/',
  });
  writeFiles(library, { '.gitignore': '' });
  await shows('draft', 'Never skip');
  await save('draft', 'Now in the open.');
});

test('the same report is not printed twice in a row, so a log kept in the library comes to rest', async () => {
  const { library, output, save } = await startWatching(skill('main'));
  const first = output();
  await save('main', 'Reworded.');
  writeFiles(library, skill('main', { body: '' }));
  await expect.poll(output).toContain('section-missing');
  const [summary] = /^.*\b1 skill\b.*$/m.exec(first);
  expect(output().slice(first.length)).not.toContain(summary);
});
