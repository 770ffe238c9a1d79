import { beforeAll, describe, expect, test } from 'vitest';
import { splitPage } from '../../src/sources/pin/pasted-page.ts';
import { git, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skillText } from '../support/skills.ts';
import { fromFiles, serve, tarGz } from './servers.ts';
import { gitSetting, makeRepository, readJson, refused, someSkills, vendorOk } from './upstream.ts';
import * as fc from 'fast-check';

describe('a pasted page', () => {
  const env = {};
  let commit;
  beforeAll(() => {
    const upstream = makeRepository();
    git(upstream.path, 'tag', 'fix');
    git(upstream.path, 'checkout', '-qb', 'fix/login');
    commit = upstream.change({ 'skills/pdf/fixed.md': 'Fixed.', 'my skills/odd/SKILL.md': skillText('odd') });
    git(upstream.path, 'checkout', '-q', 'main');
    const hosts = ['github.com/acme/skills', 'gitlab.example/group/team/skills'];
    env.GIT_CONFIG_COUNT = String(hosts.length);
    for (const [at, host] of hosts.entries()) {
      env[`GIT_CONFIG_KEY_${at}`] = `url.${upstream.path}.insteadOf`;
      env[`GIT_CONFIG_VALUE_${at}`] = `https://${host}.git`;
    }
  });
  const fixed = { track: 'fix/login', path: 'skills/pdf', skills: ['pdf'] };

  test.each([
    ['https://github.com/acme/skills/tree/fix/login/skills/pdf/', { repo: 'acme/skills', ...fixed }],
    ['github.com/acme/skills/blob/fix/login/skills/pdf/SKILL.md?plain=1#L3', fixed],
    ['https://raw.githubusercontent.com/acme/skills/refs/heads/fix/login/skills/pdf/SKILL.md', fixed],
    ['https://www.github.com/acme/skills/tree/fix/skills', { track: 'fix', skills: ['docx', 'pdf'] }],
    ['https://github.com/acme/skills?tab=readme-ov-file', { repo: 'acme/skills', skills: ['docx', 'pdf'] }],
    [
      'https://gitlab.example/group/team/skills/-/tree/fix%2Flogin/my%20skills?ref_type=heads',
      { repo: 'https://gitlab.example/group/team/skills.git', path: 'my skills', skills: ['odd'] },
    ],
  ])('%s is its repository, ref and folder', async (page, source) => {
    const library = makeFolder();
    await skillsite(library, ['vendor', 'add', page, '--offline'], env);
    expect(readJson(library, 'upstream.json').sources).toMatchObject([source]);
  });

  test('of a commit follows nothing', async () => {
    const [library, page] = [makeFolder(), `https://github.com/acme/skills/tree/${commit}/skills/pdf`];
    await skillsite(library, ['vendor', 'add', page, '--offline'], env);
    const [{ ref, track }] = readJson(library, 'upstream.json').sources;
    expect([ref, track]).toEqual([commit, undefined]);
  });

  test.each([
    ['tree/gone/skills/pdf', 'no branch, tag or commit that "gone/skills/pdf" starts with'],
    ['blob/main/skills/pdf/scripts/fill.sh', 'not a SKILL.md'],
    ['tree/main/skills/none', 'no skills under skills/none'],
    ['tree/main/skills/../..', 'not a folder inside the source'],
  ])('%s is refused', async (page, words) => {
    const address = `https://github.com/acme/skills/${page}`;
    expect(await refused(makeFolder(), ['add', address, '--offline'], env)).toContain(words);
  });

  test('gives back any ref and folder that it was made from', async () => {
    const part = fc.string({ unit: fc.constantFrom(...'ab-. #?%é', 'tree', 'blob'), minLength: 1 });
    const forms = fc.constantFrom('https://github.com/tree/blob/tree/', 'https://git.example/a/b/c/-/tree/');
    await fc.assert(
      fc.property(forms, fc.array(part, { minLength: 1 }), (start, parts) => {
        expect(splitPage(`${start}${parts.map(encodeURIComponent).join('/')}?a=b#c`).rest).toBe(
          parts.join('/'),
        );
      }),
    );
  });
});

test('a local archive is not taken for a broken repository', async () => {
  const library = makeFolder({ 'skills.tar.gz': tarGz(someSkills) });
  expect(await refused(library, ['add', './skills.tar.gz'])).toContain('is a local archive');
});

test('owner/name and its URL are one source', async () => {
  const library = makeFolder();
  const url = 'https://github.com/acme/skills.git';
  const env = gitSetting(`url.${makeRepository().path}.insteadOf`, url);
  await skillsite(library, ['vendor', 'add', 'acme/skills', 'pdf', '--offline'], env);
  await skillsite(library, ['vendor', 'add', url, 'docx', '--offline'], env);
  expect(readJson(library, 'upstream.json').sources).toMatchObject([{ skills: ['pdf', 'docx'] }]);
});

test('a mistyped skill is not one to remove', async () => {
  const message = await refused(makeFolder(), ['add', makeRepository().path, 'docs']);
  expect(message).toContain('Did you mean "docx"?');
  expect(message).not.toContain('vendor remove');
});

test("the advice for a download's login is not about git", async () => {
  const server = await serve(fromFiles({ 'acme.tgz': tarGz(someSkills) }));
  const address = `${server.url.replace('//', '//ann:secret@')}/acme.tgz`;
  const { stderr } = await vendorOk(makeFolder(), 'add', address);
  expect(stderr).toContain('write it into "url"');
});
