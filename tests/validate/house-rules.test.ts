import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { applyFixes } from '../../src/validate/fix.ts';
import { findingsIn, validate } from '../../src/validate/validate.ts';
import { repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { check, idsOf } from './examples.ts';

const withConfig = (config, files) => ({ 'skillsite.config.json': JSON.stringify(config), ...files });
const verdicts = (found) => found.map(({ severity, rule }) => `${severity} ${rule}`);

describe('fields', () => {
  const fields = {
    owner: { required: true, pattern: '^@', message: 'Name a team.' },
    'metadata.tier': { enum: ['core', 2] },
    tags: { minLength: 2, maxLength: 3 },
  };

  test.each([
    ['owner: "@a"\ntier: other', []],
    ['metadata:\n  owner: ["@a", "@b"]\n  tier: 2\n  tags: [🚀🚀🚀]', []],
    ['', [/has no "owner".*Name a team/]],
    ['owner: " "', [/has no "owner"/]],
    ['owner: []', [/has no "owner"/]],
    ['owner: ["@a", b]', [/does not match the pattern "\^@".*Name a team/]],
    ['owner:\n  name: "@a"', [/should be text/]],
    ['owner: "@a"\nmetadata:\n  tier: cor', [/only "core" and "2".*Did you mean "core"/]],
    ['owner: "@a"\ntags: [a, long]', [/at least 2/, /at most 3/]],
  ])('%j', async (frontmatter, expected) => {
    const found = await check(withConfig({ fields }, skill('a', { frontmatter })));
    expect(found.map(({ severity, message, hint }) => [severity, `${message} ${hint}`])).toEqual(
      expected.map((words) => ['error', expect.stringMatching(words)]),
    );
  });
});

describe('a pattern', () => {
  test('that would backtrack for ever still gets its answer', async () => {
    const config = { fields: { owner: { pattern: '^(a+)+$' } }, forbid: [{ pattern: '(x+x+)+y' }] };
    const files = skill('a', { frontmatter: `owner: ${'a'.repeat(5000)}!`, intro: 'x'.repeat(100_000) });
    expect(idsOf(await check(withConfig(config, files))).filter((id) => id !== 'body-too-long')).toEqual([
      'field-invalid',
    ]);
  });

  test.each(['(', '(?=a)', '(a)\\1', 'a{1000}b{1000}c{1000}'])(
    '%s is refused with its place',
    async (pattern) => {
      await expect(check(withConfig({ forbid: [{ pattern }] }, skill('a')))).rejects.toThrow(
        /forbid.*expected a/,
      );
    },
  );
});

describe('forbid', () => {
  const forbid = [
    { phrase: "don't ask" },
    { phrase: 'C++' },
    { phrase: '随便' },
    { pattern: '(?i)jira-\\d+' },
  ];

  test.each([
    ['Don’t\nASK.', 1],
    ["I don't asked.", 0],
    ['Use c++20.', 1],
    ['你随便写', 1],
    ['🚀 See JIRA-12.', 1],
    ['<!-- skillsite-disable-next-line phrase-forbidden -- C++ is its subject -->\n\nUse C++.', 0],
  ])('%j', async (intro, count) => {
    expect(idsOf(await check(withConfig({ forbid }, skill('a', { intro }))))).toEqual(
      Array(count).fill('phrase-forbidden'),
    );
  });

  test('a silencing comment does not count when inline config is off', async () => {
    const intro = 'Use C++. <!-- skillsite-disable phrase-forbidden -->';
    const folder = makeFolder(withConfig({ forbid }, skill('a', { intro })));
    expect(findingsIn(await loadLibrary(folder))).toEqual([]);
    expect((await skillsite(folder, ['validate', '--no-inline-config'])).status).toBe(1);
  });
});

test.each([
  [{ thresholds: { bodyLines: 100 } }, ['error body-too-long']],
  [{ thresholds: { bodyLines: 900 } }, []],
  [{ thresholds: { bodyTokens: 9000 } }, ['warning body-too-long']],
  [{ thresholds: { bodyLines: 100 }, rules: { 'body-too-long': 'warning' } }, ['warning body-too-long']],
  [{ thresholds: { bodyLines: 900, catalogTokens: 1 } }, ['error catalog-over-budget']],
  [{ thresholds: { bodyLines: 900 }, targets: ['claude-ai'] }, ['error name-reserved']],
])('%j', async (config, expected) => {
  const files = skill('claude-tips', { body: 'Go.\n'.repeat(600) });
  expect(verdicts(await check(withConfig(config, files)))).toEqual(expected);
});

describe('the README', () => {
  const skills = {
    ...skill('a'),
    ...skill('b'),
    ...skill('secret', { frontmatter: 'metadata:\n  internal: true' }),
  };
  const marks = '<!-- skillsite:skills:start -->\n<!-- skillsite:skills:end -->';
  const table = (...rows) => `| Skill | Job |\n|---|---|\n${rows.map((row) => `| ${row} | x |`).join('\n')}`;

  test.each([
    [table('`a`', '**b**'), []],
    ['See [this](./skills/a/) and [that](https://example.com/tree/main/skills/b/SKILL.md).', []],
    ['- `a`: x\n\nThis is b.\n\n```\n- b\n```', [/not list the skill "b"/]],
    [table('`a`', '`b`', '`c`'), [/lists "c"/]],
    ['- a\n- b\n- [c](skills/c/SKILL.md)', [/lists "c"/]],
    ['<!-- skillsite:skills:start -->', [/not a pair/]],
    [undefined, [/no README/]],
  ])('%j', async (text, messages) => {
    const found = await check(
      withConfig({ readme: true }, { ...skills, ...(text && { 'README.md': text }) }),
    );
    expect(found.map(({ message }) => message)).toEqual(
      messages.map((words) => expect.stringMatching(words)),
    );
  });

  test('is fixed between its marks, whatever the descriptions hold, and keeps its line ends', async () => {
    const piece = fc.constantFrom(
      '|',
      '\n',
      '`',
      '\\',
      '[x](y)',
      '<!-- skillsite:skills:end -->',
      '*',
      ' ',
      '技',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
        const folder = makeFolder({
          ...withConfig({ readme: true, preset: 'spec' }, skills),
          ...skill('b', { description: JSON.stringify(`Use ${pieces.join('')}`) }),
          'README.md': `\ufeffTop\n\n${marks}\n\nEnd\n`.replaceAll('\n', '\r\n'),
        });
        const library = await loadLibrary(folder);
        applyFixes(folder, library, validate(library));
        const text = readFileSync(join(folder, 'README.md'), 'utf8');
        expect(text).toMatch(/^\ufeffTop\r\n\r\n<!--.*\r\n\r\n(\|.*\|\r\n){4}\r\n<!--.*\r\n\r\nEnd\r\n$/);
        expect(validate(await loadLibrary(folder))).toEqual([]);
      }),
      { numRuns: 20 },
    );
  });
});

describe("the manual's config for Linchpin", () => {
  const manual = readFileSync(join(repositoryRoot, 'docs/ci.md'), 'utf8');
  const [, config] = /Linchpin's validator[^]*?```json\n([^]*?)```/.exec(manual);
  const description = 'Ships a release to production, and watches it for an hour. Use when asked to deploy.';
  const sound = `---\nname: ship\ndescription: ${description}\nversion: 1.0.0\n---\n\n# Ship\n\n## When to use\n\nNow.\n\n## Owns\n\nReleases.\n\n## Guardrails\n\n- Never rush.\n\n## Done\n\n- [ ] It is live.\n`;
  const row = '| Skill |\n|---|\n| `ship` |\n';
  const judge = async (entry, readme = row) =>
    verdicts(
      await check(
        { 'skillsite.config.json': config, 'README.md': readme, 'skills/ship/SKILL.md': entry },
        { preset: undefined },
      ),
    );

  test.each([
    ['Now.', 'Now.', []],
    ['name: ship', 'name: send', ['error readme-out-of-date', 'error name-mismatch']],
    ['version: 1.0.0\n', '', ['error field-missing']],
    ['1.0.0', '1.0', ['error version-invalid']],
    [', and watches it for an hour', '', ['error field-invalid']],
    ['Use when', 'Good when', ['error field-invalid']],
    ['hour', 'hour '.repeat(140), ['warning description-too-long']],
    ['hour', 'x'.repeat(930), ['warning description-too-long', 'error field-invalid']],
    ['version', `when_to_use: ${'x'.repeat(1500)}\nversion`, ['error description-truncated']],
    ['version', 'model: opus\nversion', ['error field-unlisted']],
    ['version', 'allowed-tools: Bash\nversion', ['error bash-unrestricted']],
    ['## Guardrails', '## Notes', ['error section-missing']],
    ['## Owns', '## Notes', ['warning section-missing']],
    ['# Ship', 'Ship', ['warning title-missing']],
    ['Now.', 'Run `/Users/kt42/bin/ship`.', ['error personal-path']],
    ['Now.', 'Read `references/gone.md`.', ['error path-missing']],
    ['Now.', 'Read [this](gone.md).', ['error link-broken']],
    ['Now.', 'TODO: say when.', ['error placeholder-left']],
    ['Now.', 'Now.\n'.repeat(200), ['warning body-too-long']],
  ])('%#: changing %j', async (from, to, expected) => {
    expect(await judge(sound.replace(from, to))).toEqual(expected);
  });

  test('a missing or stale row in the README', async () => {
    expect(await judge(sound, '# Skills\n')).toEqual(['error readme-out-of-date']);
    expect(await judge(sound, `${row}| \`gone\` |\n`)).toEqual(['error readme-out-of-date']);
  });
});

test("new, run inside a skill, writes the house's sections and fields", async () => {
  const fields = {
    version: { required: true },
    owner: { required: true, pattern: '^@' },
    tier: { enum: ['a'] },
  };
  const config = { skeleton: { sections: ['Goal', 'Guardrails', 'Examples'] }, fields };
  const folder = makeFolder(withConfig(config, skill('a', { frontmatter: 'version: 1.0.0' })));
  expect((await skillsite(join(folder, 'skills/a'), ['new', 'b'])).status).toBe(0);
  const text = readFileSync(join(folder, 'skills/b/SKILL.md'), 'utf8');
  expect(text.match(/^## .*/gm)).toEqual(['## Goal', '## Guardrails', '## Examples']);
  expect(text).toContain('\nversion: 0.1.0\nmetadata:\n  owner: "TODO: Give the owner, matching ^@."\n---');
});
