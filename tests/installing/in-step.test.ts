import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll } from '../support/command.ts';
import { executable, makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { config, skill } from '../support/skills.ts';
import { fromFiles, serve } from '../vendoring/servers.ts';
import {
  edit,
  makeRepository,
  list,
  read,
  readJson,
  stateOf,
  vendored,
  vendorOk,
} from '../vendoring/upstream.ts';
import { install, installOk } from './project.ts';

test('two repositories follow a library with a patched base layer, from git and from its site', async () => {
  const collections = { web: { include: ['web-*', 'docx'] } };
  const intro = 'Print the notes with the `pdf` skill.';
  const { library } = await vendored(undefined, {
    ...skill('ship', { intro }),
    ...skill('docx', { intro: 'Our own.' }),
    ...skill('web-css'),
    ...skill('web-fax'),
    ...skill('unchosen'),
    ...skill('web-secret', { frontmatter: 'metadata:\n  internal: true' }),
    'skills/web-css/.env': 'KEY=1',
    ...config({ collections }),
  });
  edit(library, 'upstream/acme/pdf/SKILL.md', 'Never skip', 'Never ever skip');
  await vendorOk(library, 'patch', 'pdf');
  const site = {};
  async function publish() {
    commitAll(library);
    for (const path of Object.keys(site)) site[path] = undefined;
    Object.assign(site, readFiles((await buildSite(library)).out));
  }
  await publish();
  const { url, requests } = await serve(fromFiles(site));
  const projects = [library, url].map((source) => ({ source, folder: makeFolder() }));
  const inBoth = (work) => Promise.all(projects.map(({ folder, source }) => work(folder, source)));
  function expectInstalled(names) {
    const folders = projects.flatMap(({ folder }) =>
      ['.claude', '.agents'].map((top) => join(folder, top, 'skills')),
    );
    expect(list(folders[0])).toEqual(names);
    for (const folder of folders) expect(stateOf(folder)).toEqual(stateOf(folders[0]));
    return stateOf(folders[0]);
  }

  await inBoth((folder, source) => installOk(folder, source, 'ship', '--collection', 'web', '--with-links'));
  const first = expectInstalled(['docx', 'pdf', 'ship', 'web-css', 'web-fax']);
  expect(first).toMatchObject({
    'docx/SKILL.md': expect.stringContaining('Our own.'),
    'pdf/SKILL.md': expect.stringContaining('Never ever skip'),
    'pdf/scripts/fill.sh': '755 #!/bin/sh\necho fill\n',
    'pdf/assets/logo.bin': '644 \0\xff\r\n\x01',
  });
  expect(first).not.toHaveProperty(['web-css/.env']);
  await inBoth(async (folder) =>
    expect(await install(folder, '--outdated')).toMatchObject({ status: 0, stdout: '' }),
  );

  for (const name of ['ship', 'web-fax']) rmSync(join(library, 'skills', name), { recursive: true });
  writeFiles(library, {
    ...skill('deploy', { intro }),
    ...skill('web-a11y', { description: 'Audits pages for screen readers. Use when asked about access.' }),
    'skills/web-css/scripts/lint.sh': executable('#!/bin/sh\n'),
    ...config({ collections, retired: { ship: { replacedBy: 'deploy' }, 'web-fax': { reason: 'Unused.' } } }),
  });
  await publish();

  // A clone without the skills gets the locked ones, not the new ones.
  for (const top of ['.claude', '.agents']) rmSync(join(projects[0].folder, top), { recursive: true });
  await installOk(projects[0].folder);
  expect(expectInstalled(['docx', 'pdf', 'ship', 'web-css', 'web-fax'])).toEqual(first);

  await inBoth(async (folder) => {
    const before = stateOf(folder);
    expect(await install(folder, '--outdated')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^.*has moved.*\n$/),
    });
    const { skills } = JSON.parse(
      (await installOk(folder, '--update', '--dry-run', '--format', 'json')).stdout,
    );
    expect(Object.fromEntries(skills.map(({ name, status }) => [name, status]))).toEqual({
      deploy: 'renamed',
      'web-a11y': 'added',
      'web-css': 'changed',
      'web-fax': 'removed',
    });
    expect(stateOf(folder)).toEqual(before);

    const { stdout, stderr } = await installOk(folder, '--update');
    expect(stdout).toMatch(/scripts\/lint\.sh[^]*Installed 3 skills/);
    expect(stderr).toContain('"web-fax" is retired: Unused.');
    expect(readJson(folder, 'skillsite.install.json').sources[0].skills).toEqual(['deploy']);
    await installOk(folder, '--outdated');
  });
  expectInstalled(['deploy', 'docx', 'pdf', 'web-a11y', 'web-css']);

  requests.length = 0;
  await inBoth(async (folder) => {
    await installOk(folder, '--check');
    edit(folder, '.agents/skills/pdf/SKILL.md', 'Never', 'Always');
    expect(await install(folder, '--check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('.agents/skills/pdf/SKILL.md was edited'),
    });
    await installOk(folder, '--force');
    expect(read(folder, '.agents/skills/pdf/SKILL.md')).toContain('Never ever');
  });
  expect(requests).toEqual([]);
}, 240_000);

test('--outdated names a source that has moved, though another cannot be asked', async () => {
  const [near, far, project] = [makeRepository(skill('one')), makeRepository(skill('two')), makeFolder()];
  for (const { path } of [far, near]) await installOk(project, path);
  near.change(skill('three'));
  rmSync(far.path, { recursive: true });
  expect(await install(project, '--outdated')).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('has moved'),
    stderr: expect.stringContaining('cannot fetch'),
  });
});

test('a source goes with the last of its skills', async () => {
  const project = makeFolder();
  await installOk(project, makeRepository(skill('one')).path, '--path', 'skills/one');
  await installOk(project, '--remove', 'one');
  expect(readJson(project, 'skillsite.install.json').sources).toEqual([]);
});
