import { expect, test } from 'vitest';
import { withUpstream } from '../../src/validate/upstream-example.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { validate } from '../../src/validate/validate.ts';
import { skillsite } from '../support/command.ts';
import { writeFiles } from '../support/folders.ts';
import { config, skill } from '../support/skills.ts';
import { check, folderOf, idsOf } from './examples.ts';

const broken = (name) => skill(name, { intro: '[x](gone.md)' });
const levels = (diagnostics) => diagnostics.map(({ skill, severity }) => `${skill} ${severity}`);

test('a broken link is an error under skeleton and a warning under spec', async () => {
  expect(levels(await check(broken('a'), { preset: 'skeleton' }))).toEqual(['a error']);
  expect(levels(await check(broken('a'), { preset: 'spec' }))).toEqual(['a warning']);
});

test('the config sets a severity, and the last override that fits a path wins', async () => {
  const overrides = [
    { paths: ['skills/{b,c}'], rules: { 'link-broken': 'off' } },
    { paths: ['skills/c/**'], rules: { 'link-broken': 'warning' } },
  ];
  const files = {
    ...broken('a'),
    ...broken('b'),
    ...broken('c'),
    ...config({ rules: { 'link-broken': 'error' }, overrides }),
  };
  expect(levels(await check(files))).toEqual(['a error', 'c warning']);
});

test('an override turns on a rule that the preset leaves off', async () => {
  const overrides = [{ paths: ['skills/b'], rules: { 'version-invalid': 'error' } }];
  const frontmatter = 'version: 1';
  const files = { ...skill('a', { frontmatter }), ...skill('b', { frontmatter }), ...config({ overrides }) };
  expect(levels(await check(files))).toEqual(['b error']);
});

test('an unknown rule in the config is refused, with the one that was meant', async () => {
  const files = { ...skill('a'), ...config({ rules: { 'broken-link': 'off' } }) };
  await expect(check(files)).rejects.toThrow('Did you mean "link-broken"?');
});

test.each([
  ['<!-- skillsite-disable link-broken -- written at install -->\n\n[x](a.md)\n\n[y](b.md)', []],
  ['<!-- skillsite-disable-next-line link-broken -->\n\n[x](a.md)\n\n[y](b.md)', [12]],
  ['[x](a.md) <!-- skillsite-disable-line personal-path, link-broken -->\n[y](b.md)', [9]],
  ['<!-- skillsite-disable personal-path -->\n\n[x](a.md)', [10]],
  ['`<!-- skillsite-disable link-broken -->`\n\n[x](a.md)', [10]],
])('a comment silences only what it names: %j', async (intro, lines) => {
  expect((await check(skill('a', { intro }))).map(({ line }) => line)).toEqual(lines);
});

test('a YAML comment silences a finding in the frontmatter', async () => {
  const frontmatter = '# skillsite-disable-next-line bash-unrestricted\nallowed-tools: Bash\neffort: huge';
  expect(idsOf(await check(skill('a', { frontmatter })))).toEqual(['harness-key-wrong-type']);
});

test('a vendored skill gets warnings at most, no house rules and no fixes, and passes --strict', async () => {
  const folder = folderOf(withUpstream().files);
  writeFiles(folder, {
    'upstream/tools/deploy/SKILL.md': '\ufeff---\nname: deploy\n---\n',
    ...config({ rules: { 'upstream-mismatch': 'off' } }),
  });
  const found = validate(await loadLibrary(folder));
  expect(found.map(({ rule, severity, replacement }) => [rule, severity, replacement])).toEqual([
    ['byte-order-mark', 'warning', undefined],
    ['description-missing', 'warning', undefined],
  ]);
  expect((await skillsite(folder, ['validate', '--strict'])).status).toBe(0);
});
