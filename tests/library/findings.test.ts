import { expect, test } from 'vitest';
import { buildSite, textOf, textsOf } from '../support/site.ts';
import { skeletonBody, skill, skillText } from '../support/skills.ts';
import { check } from '../validate/examples.ts';

const description =
  'Ships a release from the first build to the last check. Use when a task is about deploying.';
const edited = (from, to) => ({ 'skills/a/SKILL.md': skillText('a', { description }).replace(from, to) });

test.each([
  ['a number for a name', skill('12306'), 'error field-wrong-type 2', 'name: "12306"'],
  ['a list for a description', edited(description, '[a, b]'), 'error field-wrong-type 3', '"[a, b]"'],
  ['a value with " #"', edited('deploying.', 'issue #12'), 'warning value-cut-by-comment 3', 'in quotes'],
  [
    'a value with ": "',
    edited('Use when', 'Use when:'),
    'error frontmatter-invalid 3',
    'description: "Ships',
  ],
  ['a near miss', edited('description', 'descripton'), 'warning key-misspelled 3', '"description"'],
  ['no name', edited('name: a\n', ''), 'error name-missing 1', 'name: a'],
  ["another folder's name", edited('name: a', 'name: b'), 'error name-mismatch 2', '"a"'],
  ['a title for a name', edited('name: a', 'name: Excel / XLSX'), 'error name-invalid 2', '"a"'],
  ['a byte order mark', edited(/^/, '\uFEFF'), 'warning byte-order-mark 1', 'UTF-8'],
  ['Skill.md', { 'skills/a/Skill.md': skillText('a') }, 'warning skill-file-wrong-case 1', 'git mv'],
  [
    'an empty section',
    skill('a', { body: skeletonBody.replace('The outcome.', '') }),
    'error section-empty 14',
    'Write',
  ],
])('%s gets a finding at its line, with a remedy', async (_, files, finding, remedy) => {
  const found = await check(files, { preset: 'skeleton' });
  const hints = Object.fromEntries(
    found.map(({ severity, rule, line, hint }) => [`${severity} ${rule} ${line}`, hint]),
  );
  expect(hints).toMatchObject({ [finding]: expect.stringContaining(remedy) });
});

test.each(['技', '🚀'])('a description may be 1,024 of %s', async (character) => {
  const errorsAt = async (count) =>
    (await check(skill('a', { description: character.repeat(count) })))
      .filter(({ severity }) => severity === 'error')
      .map(({ rule }) => rule);
  expect(await errorsAt(1024)).toEqual([]);
  expect(await errorsAt(1025)).toEqual(['field-too-long']);
});

test('a skill with a bad name has a page, and numbers and dates are shown as typed', async () => {
  const site = await buildSite(
    {
      'skills/Excel #1/SKILL.md': skillText('Excel / XLSX', { intro: 'Sheets.' }),
      'skills/nameless/SKILL.md': skillText('x', { intro: 'Unnamed.' }).replace('name: x\n', ''),
      ...skill('dated', { frontmatter: 'version: 1.10\nupdated: 2026-01-05' }),
    },
    ['--allow-errors'],
  );
  expect(textOf(site.page('skills/excel-1/'))).toContain('Sheets.');
  expect(textOf(site.page('skills/nameless/'))).toContain('Unnamed.');
  expect(textsOf(site.page('skills/dated/'), 'dd')).toContain('1.10');
  expect(textOf(site.page('skills/dated/'))).toContain('updated: 2026-01-05\n');
});

test('long or slow code is shown plain with no finding, and a text file is shown up to 256 KiB', async () => {
  const lines = (bytes) => 'let a = 123456;\n'.repeat(bytes / 16);
  const fenced = (name, code) => skill(name, { intro: `\`\`\`js\n${code}\n\`\`\`` });
  const site = await buildSite({
    ...fenced('short', lines(16)),
    ...fenced('long', lines(129 * 1024)),
    ...fenced('slow', `let ${'a'.repeat(64 * 1024)}`),
    'skills/short/at.txt': lines(256 * 1024),
    'skills/short/past.txt': `${lines(256 * 1024)}x`,
    'skillsite.config.json': '{ "rules": { "body-too-long": "off", "file-unmentioned": "off" } }',
  });
  expect(site.stdout).toContain('0 errors, 0 warnings');
  expect(textsOf(site.page('skills/short/'), '.hljs-keyword')).toEqual(['let']);
  for (const name of ['long', 'slow']) {
    expect(textsOf(site.page(`skills/${name}/`), '.hljs-keyword')).toEqual([]);
    expect(textOf(site.page(`skills/${name}/`))).toContain('let a');
  }
  expect(site.read('files/short/at-txt/index.html')).toContain('123456');
  expect(site.read('files/short/past-txt/index.html')).not.toContain('123456');
  expect(site.read('files/short/past-txt/index.html')).toContain('href="/skills/short/past.txt"');
});
