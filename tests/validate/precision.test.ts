import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { skill, skeletonBody } from '../support/skills.ts';
import { check, idsOf } from './examples.ts';

const hosts = { 'skills/deploy/references/hosts.md': '# Hosts\n\n## Staging {#stage}\n' };
const withIntro = (intro, files) => ({
  ...skill('deploy', { intro: `See [hosts](references/hosts.md).\n\n${intro}\n` }),
  ...hosts,
  ...files,
});

describe('finds nothing in', () => {
  test.each([
    ['a path in a fence', '```\ncat references/gone.md\n[x](gone.md)\n```'],
    ['code that looks like a link', '`Class[T](x)`'],
    ['a glob or placeholder', '`references/*.md`, `references/<topic>.md`, [x]({{url}}), [y](url)'],
    ['a stand-in name', '`references/filename.md`, `references/phaseN.md`, [x](path/to/file.md)'],
    ["the reader's own files", 'Edit `src/app.ts`, `scripts/build.sh`, `package.json` and `skill.md`.'],
    [
      'a file that is yet to be written',
      'Create `references/notes.md`. Save the log to `references/log.md`.',
    ],
    [
      'anchors that resolve',
      '[a](#done) [b](references/hosts.md#stage) [c](#top) [d](references/hosts.md#L3)',
    ],
    ['shell tests and brackets in a skill with no nodes', '[[ -f x ]] and [[Anything]]'],
    [
      'stand-in home folders and web addresses',
      '/home/user/x C:\\Users\\you\\x https://example.com/home/kt42/x',
    ],
    ['joiners that spell', '👩‍💻 ❤️‍🔥 می\u200cخواهم 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}'],
    ['talk of placeholders', 'Leave no TODO: comments.\n\n```\nTODO: x\n```'],
    ['a boundary that names a tool', 'Not this skill: anything run with `wp-cli` or `git`.'],
  ])('%s', async (_, intro) => {
    expect(await check(withIntro(intro), { preset: 'skeleton' })).toEqual([]);
  });

  test.each(['**Step 1: Build**', '```\n- [ ] Phase 1: Build\n```', '### 1. Build\n\nNow.'])(
    'the steps %j',
    async (steps) => {
      const body = skeletonBody.replace(/1\..*\n2\..*/, steps);
      expect(await check(skill('deploy', { body }), { preset: 'skeleton' })).toEqual([]);
    },
  );

  test('the links of a template', async () => {
    const files = { 'skills/deploy/assets/guide.md': '[x](CONTRIBUTING.md)' };
    expect(await check(withIntro('Copy `assets/`.', files))).toEqual([]);
  });

  test('files that a fence, a folder, a script or a convention accounts for', async () => {
    const paths = [
      'scripts/run.py',
      'scripts/lib/util.py',
      'notes/a.md',
      'LICENSE.txt',
      'agents/openai.yaml',
    ];
    const files = Object.fromEntries(paths.map((path) => [`skills/deploy/${path}`, 'x']));
    expect(await check(withIntro('Read `notes/*.md`.\n\n```\npython scripts/run.py\n```', files))).toEqual(
      [],
    );
  });

  test('siblings that share a pattern but not a subject', async () => {
    const about = (tool) => ({
      description: `Get best practices for unit testing with ${tool}, including data-driven tests.`,
    });
    expect(await check({ ...skill('first', about('NUnit')), ...skill('second', about('xUnit')) })).toEqual(
      [],
    );
  });

  test.each([
    'when_to_use: Asked to ship.\nuser-invocable: no\neffort: max\nhooks:\n  Stop: []\npaths: [a, b]',
    'allowed-tools:\n  - Read\n  - Bash(git add *)',
    'metadata:\n  version: 1.10.0\n  tags: [a, b]\nupdated: 2026-01-05',
  ])('the frontmatter %j', async (frontmatter) => {
    expect(await check(skill('deploy', { frontmatter }), { preset: 'skeleton' })).toEqual([]);
  });

  test('a description of 1,000 emoji', async () => {
    expect(await check(skill('deploy', { description: '🚀'.repeat(1000) }))).toEqual([]);
  });
});

describe('finds', () => {
  test.each([
    ['[x](references/x.md)', 'link-broken', /Correct the path/],
    ['![x](references/host.md)', 'link-broken', /"hosts.md"/],
    ['[x](../deplyo/SKILL.md)', 'link-broken', /"deploy"/],
    ['[x](www.example.com)', 'link-broken', /https:/],
    ['Read `references/hosts.json`.', 'path-missing', /"hosts.md"/],
    ['Run `${CLAUDE_SKILL_DIR}/scripts/go.sh`.', 'path-missing', /add the file/],
    ['See `../gone/SKILL.md`.', 'path-missing', /add the file/],
    ['[x](references/hosts.md#host)', 'anchor-missing', /#hosts/],
    ['Open C:\\Users\\kt42\\x', 'personal-path', /~/],
    ['Not this skill: restarts, which are upstream `restart-service`.', 'boundary-unknown-skill', /name/],
    ['Hello\u{e0041}\u{e0042}', 'invisible-character', /Delete/],
    ['**Not this skill:** restarts — `restart-service`.', 'boundary-unknown-skill', /Correct the name/],
  ])('%s', async (intro, rule, hint) => {
    expect(await check(withIntro(intro))).toMatchObject([
      { rule, line: 10, hint: expect.stringMatching(hint) },
    ]);
  });

  test('identical descriptions, once for each later skill', async () => {
    const description = '把服务发布到生产环境，在用户要求部署或回滚时使用。';
    const found = await check(
      Object.assign({}, ...['a', 'b', 'c'].map((name) => skill(name, { description }))),
    );
    expect(found.map(({ rule, skill }) => [rule, skill])).toEqual([
      ['description-overlap', 'b'],
      ['description-overlap', 'c'],
    ]);
  });

  test('the direction change in a file that also has stray marks, once', async () => {
    expect(await check(withIntro('a\u200b\n\nb\u200b\n\nc\u202e'))).toMatchObject([
      { line: 14, column: 2, message: expect.stringMatching(/U\+202E.*2 more/) },
    ]);
  });

  test.each([
    ['##\u00a0Guardrails', /no-break space/],
    ['##Guardrails', /plain space/],
    ['### Guardrails', /change its heading/],
    ['## Gaurdrails', /change its heading/],
  ])('why %j is not the section', async (heading, hint) => {
    const body = skeletonBody.replace('## Guardrails', heading);
    expect(await check(skill('deploy', { body }), { preset: 'skeleton' })).toMatchObject([
      { rule: 'section-missing', line: 23, hint: expect.stringMatching(hint) },
    ]);
  });

  test('a missing section, but not one inside a fence', async () => {
    const body = skeletonBody.replace('## Guardrails', '```\n## Guardrails\n```');
    expect(await check(skill('deploy', { body }), { preset: 'skeleton' })).toMatchObject([
      { rule: 'section-missing', severity: 'error', hint: expect.stringContaining('## Guardrails') },
    ]);
  });
});

describe('a target', () => {
  const files = skill('claude-tips', {
    frontmatter: 'version: 1.0.0\nallowed-tools: [Read]',
    description: 'Use for <x> --- or y.',
  });

  test.each([
    [undefined, []],
    ['claude-code', []],
    ['codex', []],
    ['copilot', []],
    ['claude-ai', ['name-reserved', 'description-has-angle-bracket', 'key-not-in-spec']],
    ['agentskills', ['yaml-not-strict', 'key-not-in-spec', 'yaml-not-strict']],
  ])('%s adds only what it rejects', async (target, ids) => {
    expect(idsOf(await check(files, { target }))).toEqual(ids);
  });

  test('makes an error of a warning that it would not load past', async () => {
    const withBom = { 'skills/a/SKILL.md': `\ufeff${skill('a')['skills/a/SKILL.md']}` };
    expect(await check(withBom, { target: 'codex' })).toMatchObject([{ severity: 'warning' }]);
    expect(await check(withBom, { target: 'agentskills' })).toMatchObject([{ severity: 'error' }]);
  });

  test('agentskills takes brackets that are only text', async () => {
    const description = '>\n  [Beta] Ships {things} & more!\nlicense: "[MIT]"';
    expect(await check(skill('a', { description }), { target: 'agentskills' })).toEqual([]);
  });
});

test('any text gives findings with a place and a remedy', async () => {
  const piece = fc.constantFrom(
    ...'---\n|name: |description: |a|: |#|[|]|(|)|`|[[|\n|\r\n|## Done\n|<!-- skillsite-disable |-->|"|&|*|../|\u202e|metadata:\n  '.split(
      '|',
    ),
  );
  const text = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(text, text, async (yaml, body) => {
      const source = `---\n${yaml}\n---\n${body}`;
      for (const found of await check(
        { 'skills/a/SKILL.md': source },
        { preset: 'skeleton', target: 'agentskills' },
      )) {
        const line = source.split(/\r?\n/)[found.line - 1];
        expect(found.column).toBeGreaterThan(0);
        expect(found.column).toBeLessThanOrEqual(line.length + 1);
        expect(found.hint).not.toBe('');
      }
    }),
    { numRuns: 100 },
  );
});

test('the skill in docs/writing-skills.md has no finding', async () => {
  const page = readFileSync(new URL('../../docs/writing-skills.md', import.meta.url), 'utf8');
  const [, text] = /```markdown\n([^]*?)```/.exec(page);
  expect(
    await check({ 'skills/rotate-api-keys/SKILL.md': text }, { preset: 'skeleton', target: 'agentskills' }),
  ).toEqual([]);
});

test.each([
  ['interal: true', ['key-misspelled']],
  ['internal: ture', ['harness-key-wrong-type']],
  ['internal: "false"', []],
  ['interval: "5"', []],
])('a slip in the mark of an internal skill is found, and no more: %s', async (line, rules) => {
  const found = idsOf(await check(skill('deploy', { frontmatter: `metadata:\n  ${line}` })));
  expect(found.filter((id) => id.includes('key-'))).toEqual(rules);
});
