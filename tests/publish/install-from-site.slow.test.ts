import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { executable, makeFolder, readFiles } from '../support/folders.ts';
import { buildSite, startServer, textsOf } from '../support/site.ts';
import { installWithClient } from '../support/skills-client.ts';
import { config, skill, skillText } from '../support/skills.ts';

const internal = { frontmatter: 'metadata:\n  internal: true' };
const published = {
  ...skill('deploy', { intro: 'First [review](../review/SKILL.md), then [unlock](../vault/SKILL.md).' }),
  'skills/deploy/.gitattributes': '* -text\n',
  'skills/deploy/assets/blob.bin': Buffer.from([0xff, 0, 13, 10, 0x80]),
  'skills/deploy/index.html': '<script>alert(1)</script>',
  'skills/deploy/references/a b#%说明.md': '\uFEFF# Notes\r\n',
  'skills/deploy/scripts/__init__.py': '',
  'skills/deploy/scripts/run.sh': executable('#!/bin/sh\n'),
  'skills/review/SKILL.md': skillText('review').replaceAll('\n', '\r\n'),
  ...skill('style', { frontmatter: 'tags: [web]' }),
  'skills/style/theme.css': 'a {}',
};
const withheld = {
  ...skill('vault', internal),
  'skills/deploy/keys/SKILL.md': skillText('keys', internal),
  'skills/deploy/.env': 'TOKEN=1',
  ...config({ collections: { 'front-end': { include: ['rev*', 'vault'], tags: ['web'] } } }),
};

function filesOf(...names) {
  const files = Object.entries(readFiles(join(makeFolder(published), 'skills')));
  return Object.fromEntries(files.filter(([path]) => names.includes(path.split('/')[0])));
}

describe.each(['/', '/org/team/'])('a site under %s', (base) => {
  let site, server;
  beforeAll(async () => {
    site = await buildSite({ ...published, ...withheld }, ['--base', base]);
    server = await startServer(site.library, ['preview', '--out', site.out]);
  });
  afterAll(() => server.stop());

  /** The addresses of the install commands that a page shows, as a browser completes them. */
  const addressesOn = (page) =>
    textsOf(site.page(page), '.command').map((command) =>
      command.replace('npx skills add https://this-site', new URL(server.url).origin),
    );

  async function install(url) {
    const { status, stdout, files } = await installWithClient(url);
    expect(status, stdout).toBe(0);
    return files;
  }

  test('installs whole, with the same bytes and nothing internal', async () => {
    expect(addressesOn('')).toEqual([server.url]);
    expect(await install(server.url)).toEqual(filesOf('deploy', 'review', 'style'));
  });

  test.each(['deploy', 'review'])("installs only %s from its page's address", async (name) => {
    const url = `${server.url}skills/${name}/`;
    expect(addressesOn(`skills/${name}/`)[0]).toBe(url);
    expect(await install(url)).toEqual(filesOf(name));
  });

  test.each(['', '/#guardrails', '/?from=chat'])('takes an address that ends in "%s"', async (ending) => {
    expect(await install(`${server.url}skills/style${ending}`)).toEqual(filesOf('style'));
  });

  test('installs a skill with the skills that it links to', async () => {
    expect(await install(addressesOn('skills/deploy/')[1])).toEqual(filesOf('deploy', 'review'));
  });

  test('installs a collection', async () => {
    const url = `${server.url}collections/front-end/`;
    expect(addressesOn('collections/front-end/')).toEqual([url]);
    expect(await install(url)).toEqual(filesOf('review', 'style'));
  });

  test("installs nothing from an internal skill's address", async () => {
    expect(await installWithClient(`${server.url}skills/vault/`)).toMatchObject({ status: 1, names: [] });
  });
});
