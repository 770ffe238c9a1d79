import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { archiveSource } from '../../src/files/archive-source.ts';
import { nameOfText, standingOf } from '../../src/model/license-names.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { buildSite, deadLinks, linksIn, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { makeRepository, readJson, vendorOk } from '../vendoring/upstream.ts';

const MIT = 'MIT License\n\nCopyright (c) Acme. All rights reserved.\n';
const APACHE = '\n   Apache License\n   Version 2.0, January 2004\n';
const at = (folder, options) => ({ [`${folder}/SKILL.md`]: skillText(folder.split('/').at(-1), options) });
const licenseOn = (site, name) => textsOf(site.page(`skills/${name}/`), 'dd')[0];

test.each([
  [MIT, 'MIT', 'open'],
  [`\uFEFF# ${MIT.replaceAll('\n', '\r\n')}`, 'MIT', 'open'],
  [APACHE, 'Apache-2.0', 'open'],
  [
    'Copyright Acme\n\nPermission is hereby granted, free of charge, to all.\nThe above copyright notice stays.',
    'MIT',
    'open',
  ],
  ['© Acme. All rights reserved.', 'Proprietary', 'proprietary'],
  [`${MIT}\n"Commons Clause" License Condition`, undefined, 'unrecognised'],
  ['Be nice.', undefined, 'unrecognised'],
])('the text %j is %s', (text, name, standing) => {
  expect(nameOfText(Buffer.from(text))).toEqual({ name, standing });
});

test.each([
  [
    'open',
    ['MIT', 'Apache License, Version 2.0', 'GPLv3', 'GPL-2.0-or-later', 'CC BY 4.0', '(MIT OR Acme-1)'],
  ],
  ['proprietary', ['Proprietary. See LICENSE.txt', 'UNLICENSED']],
  ['unrecognised', ['BUSL-1.1', 'MIT AND Acme-1', 'MIT with exceptions', 'limited']],
])('a licence field can be %s', (standing, values) => {
  expect(values.map(standingOf)).toEqual(values.map(() => standing));
});

describe('in a library with a licence and a base layer', () => {
  let site, added, library;
  beforeAll(async () => {
    const source = makeRepository({
      ...at('open/skills/shared'),
      'open/LICENSE': MIT,
      'open/NOTICE': 'Made with thanks.',
      ...at('open/skills/closed', { frontmatter: 'license: Complete terms in LICENSE.txt' }),
      'open/skills/closed/LICENSE.txt': '© Acme. All rights reserved.',
      ...at('odd/skills/strange'),
      'odd/COPYING': 'Be nice.',
      ...at('own/skills/private'),
      ...at('upstream/other/borrowed'),
      'upstream/other/LICENSE': MIT,
    });
    library = makeFolder({
      ...config({ legacyIndex: true }),
      LICENSE: APACHE,
      ...skill('plain'),
      ...skill('stated', { frontmatter: 'license: CC-BY-4.0' }),
      ...skill('filed'),
      'skills/filed/LICENSE.txt': MIT,
      ...at('skills/team/grouped'),
      'skills/team/LICENCE.md': MIT,
    });
    added = await vendorOk(library, 'add', source.path, 'shared', 'closed', 'strange', 'private', 'borrowed');
    site = await buildSite(library);
  }, 60_000);

  test.each([
    ['plain', 'Apache-2.0 from the library’s LICENSE'],
    ['stated', 'CC-BY-4.0 from its SKILL.md'],
    ['filed', 'MIT from its LICENSE.txt'],
    ['grouped', 'MIT from skills/team/LICENCE.md'],
    ['shared', 'MIT from upstream/acme/LICENSE-open'],
    ['closed', 'Proprietary from its LICENSE.txt'],
    ['strange', 'Its own terms from upstream/acme/COPYING-odd'],
    ['private', 'Not stated'],
  ])('%s has the licence %s', (name, words) => {
    expect(licenseOn(site, name)).toBe(words);
  });

  test('a name never links to the text of another licence, and every link works', () => {
    expect(linksIn(site.page('skills/stated/'), '.facts')).not.toHaveProperty(['CC-BY-4.0']);
    expect(deadLinks(site.out)).toEqual([]);
  });

  test('a licence in one folder does not label the source', () => {
    expect(readJson(library, 'upstream.json').sources[0]).not.toHaveProperty('license');
  });

  test('vendor add, validate and build warn of each skill that may not be published, and of no other', async () => {
    expect(site.stdout).toContain('2 upstream-license-restricted');
    for (const said of [added.stderr, (await skillsite(library, ['validate'])).stdout]) {
      expect(said).toContain('The licence of "closed" is proprietary');
      expect(said).toContain('The licence of "strange" is not recognised');
      expect(said).toContain('No licence of the source "acme" covers "private"');
      expect(said).not.toMatch(/(licence of|covers) "(shared|borrowed)"/);
    }
  });

  test('the licence and the notice are in every download, and are linked beside the command', async () => {
    const filesIn = async (path) => [
      ...(await archiveSource(path, readFileSync(join(site.out, path)))).files.keys(),
    ];
    const files = ['LICENSE-open.txt', 'NOTICE-open.txt', 'SKILL.md'];
    expect(await filesIn('downloads/shared.zip')).toEqual(files);
    expect(await filesIn('archives/shared.zip')).toEqual(files);
    expect(await filesIn('archives/closed.zip')).toEqual(['LICENSE.txt', 'NOTICE-open.txt', 'SKILL.md']);
    expect(await filesIn('downloads/private.zip')).toEqual(['SKILL.md']);
    expect(site.read('.well-known/skills/shared/LICENSE-open.txt')).toBe(MIT);
    const links = linksIn(site.page('skills/shared/'), '.install');
    expect(site.read(`${links['NOTICE-open']}index.html`)).toContain('Made with thanks.');
  });
});
