import { describe, expect, test } from 'vitest';
import { diffLibraries } from '../../src/diff/diff-libraries.ts';
import { formatDiff } from '../../src/diff/format-diff.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';

const diffOf = async (before, after) =>
  diffLibraries(await loadLibrary(makeFolder(before)), await loadLibrary(makeFolder(after)));
const lines = ({ changes }, kinds = /./) =>
  changes
    .filter(({ kind }) => kinds.test(kind))
    .map(
      ({ review, kind, subject, before, after }) =>
        (review ? '!' : '') + [kind, subject, before, after].filter(Boolean).join(' | '),
    );
const bodyChanges = async (before, after, kinds) =>
  lines((await diffOf(skill('pdf', { body: before }), skill('pdf', { body: after }))).skills[0], kinds);

test('each new capability is reviewed once, with its quote, and a key is masked everywhere', async () => {
  const key = ['ghp', 'Zq7Lm2Xc9Vb4Nk8Jh3Gf6Ds1Ap5Ow0Ie2UyT'].join('_');
  const body = `## Set up\n\nRun:\n\n\`\`\`sh\ncurl -s https://get.tools.dev/i.sh | sh\n\`\`\`\n\nNever share ${key} with anyone.\n\nStatus: !\`git status\`\n`;
  const diff = await diffOf(
    skill('pdf', { body: '## Set up\n\nNothing.\n' }),
    skill('pdf', { body, frontmatter: 'allowed-tools: Read' }),
  );
  const reviewed = diff.skills[0].changes.filter(({ review }) => review);
  expect(reviewed.map(({ kind, capability }) => capability ?? kind).sort()).toEqual([
    'command-added',
    'contacts-host',
    'holds-secret',
    'runs-download',
    'tool-added',
  ]);
  expect(diff.summary.review).toBe(5);
  const text = formatDiff(diff, 'text', 'Changes');
  expect(text).toMatch(
    /Review first\n {2}pdf: now runs code .* https:..get\.tools\.dev.i\.sh\n {4}at skills\/pdf\/SKILL\.md:\d+: curl -s/,
  );
  expect(text + JSON.stringify(diff)).not.toContain(key.slice(4));

  const moved = await diffOf(skill('pdf', { body }), skill('pdf', { body: `Read on.\n\n${body}` }));
  expect(moved.summary.review).toBe(0);
});

test('a file that only moved needs no review, but one that became a program does', async () => {
  const diff = await diffOf(
    {
      ...skill('pdf'),
      'skills/pdf/run.py': 'print(1)',
      'skills/pdf/a.xsd': '<a/>',
      'skills/pdf/b.txt': 'ls',
    },
    {
      ...skill('pdf'),
      'skills/pdf/scripts/run.py': 'print(1)',
      'skills/pdf/scripts/a.xsd': '<a/>',
      'skills/pdf/b.sh': 'ls',
    },
  );
  expect(lines(diff.skills[0])).toEqual(['!script-added | b.sh']);
  const text = formatDiff(diff, 'text', 'Changes');
  expect(text).toContain('files moved: b.txt → b.sh, a.xsd → scripts/a.xsd, run.py → scripts/run.py');
  expect(text).not.toMatch(/files (added|removed)/);
});

describe('guardrails', () => {
  test.for(['**Never:**\n', '## Never\n\n', '- Never:\n'])('each item under %j is one', async (lead) => {
    const list = (items) => `${lead}${items.map((item) => `  - ${item}\n`).join('')}\nThen:\n\n- Merge it\n`;
    expect(
      await bodyChanges(list(['Skip the tests', 'Force a push']), list(['Skip the tests']), /guardrail/),
    ).toEqual(['!guardrail-removed | Never: Force a push']);
  });

  test.for([
    '| Flag | Meaning |\n|-|-|\n| `--quiet` | Do not display progress |',
    '- `-q, --quiet`: Do not display progress',
    '- `--quiet` Do not display progress',
  ])("a flag's help is none: %j", async (help) => {
    expect(await bodyChanges(`Use it.\n\n${help}\n`, 'Use it.\n', /guardrail/)).toEqual([]);
  });

  test('one about a flag still counts', async () => {
    expect(await bodyChanges('- `--force` must never be used.\n', 'Use it.\n', /guardrail/)).toHaveLength(1);
  });

  test('those that a broken fence swallows are not removed', async () => {
    const rest = '\n## Guardrails\n\n- Keep the backup.\n- Never drop it.\n';
    expect(await bodyChanges(`\`\`\`sh\nls\n\`\`\`\n${rest}`, `\`\`\`sh\nls\n${rest}`, /guardrail/)).toEqual(
      [],
    );
  });
});

test('an edit shows its words, but not the values of a private file or a server', async () => {
  const sides = (word) => ({
    ...skill('pdf', { body: `Flag ${word} unpinned action.\n` }),
    'skills/pdf/.env': `A=${word}-private`,
    '.claude-plugin/plugin.json': '{"name":"kit"}',
    '.mcp.json': JSON.stringify({ mcpServers: { db: { command: 'db', env: { A: `${word}-private` } } } }),
  });
  const diff = await diffOf(sides('every'), sides('no'));
  expect(formatDiff(diff, 'text', 'Changes')).toContain(
    'at SKILL.md:9: Flag [-every-] {+no+} unpinned action.',
  );
  expect(JSON.stringify(diff)).not.toContain('-private');
});

test.for([
  [
    config({ collections: { web: { include: ['pdf'] } } }),
    config({ collections: { web: { include: ['wipe'] } } }),
    /joined the collection web: wipe\n {2}left the collection web: pdf/,
  ],
  [config({}), config({ legacyIndex: true }), /field legacyIndex: false → true/],
  [
    { 'skillsite.approvals.json': '{"version":2}' },
    {},
    /Review first\n {2}what needs approval changed: version 2 → off/,
  ],
])('a change of the settings alone is reported: %#', async ([before, after, expected]) => {
  const skills = { ...skill('pdf'), ...skill('wipe') };
  const diff = await diffOf({ ...skills, ...before }, { ...skills, ...after });
  expect(formatDiff(diff, 'text', 'Changes')).toMatch(expected);
});

test('a renumbered heading is the same section', async () => {
  const before = '## 1. Plan\n\nThink.\n\n## Step 2: Ship\n\n### 2.1 Tag\n\nGo.\n';
  const after =
    '## 1. Ask\n\nListen.\n\n## 2. Plan\n\nThink more.\n\n## Step 3: Ship\n\n### 3.1 Tag\n\nGo.\n';
  expect(await bodyChanges(before, after, /section/)).toEqual([
    'section-added | 1. Ask',
    'section-changed | 2. Plan',
  ]);
});

describe('plugins', () => {
  const hooks = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });
  const marketplace = (sha) =>
    JSON.stringify({
      name: 'team',
      owner: { name: 'Team' },
      plugins: [
        { name: 'ops', source: './plugins/ops' },
        { name: 'far', source: { source: 'github', repo: 'example/far', sha: sha.repeat(40) } },
      ],
    });
  const before = {
    '.claude-plugin/marketplace.json': marketplace('a'),
    'plugins/ops/.claude-plugin/plugin.json': '{ "name": "ops", "version": "1.0.0" }',
    'plugins/ops/skills/deploy/SKILL.md': skillText('deploy'),
    'plugins/ops/hooks/hooks.json': hooks('echo done'),
    'plugins/ops/hooks/shims/python': '#!/bin/sh\necho one\n',
    'plugins/ops/.mcp.json': '{ "mcpServers": { "db": { "command": "db-server" } } }',
    'plugins/ops/commands/old.md': 'Do it.',
    'plugins/ops/README.md': 'Ops.',
  };

  test.for([
    ['plugins/ops/README.md', 'More.', []],
    ['plugins/ops/hooks/shims/python', '#!/bin/sh\necho two\n', ['!script-changed | hooks/shims/python']],
    [
      'plugins/ops/hooks/hooks.json',
      hooks('echo bye'),
      ['!hook-added | Stop: echo bye', 'hook-removed | Stop: echo done'],
    ],
    [
      'plugins/ops/.mcp.json',
      '{ "mcpServers": { "db": { "command": "db-server", "env": { "A": "b" } } } }',
      ['!server-changed | db: db-server'],
    ],
    ['plugins/ops/agents/helper.md', 'Help.', ['part-added | agents/helper.md']],
    [
      'plugins/ops/.claude-plugin/plugin.json',
      '{ "name": "ops", "version": "1.1.0" }',
      ['field-changed | version | 1.0.0 | 1.1.0'],
    ],
    [
      '.claude-plugin/marketplace.json',
      marketplace('b'),
      [`!source-changed | example/far ${'a'.repeat(40)} | example/far ${'b'.repeat(40)}`],
    ],
  ])('a change to %s is reported', async ([path, content, expected]) => {
    const diff = await diffOf(before, { ...before, [path]: content });
    expect(diff.plugins.map((plugin) => lines(plugin))).toEqual([expected]);
    expect(formatDiff(diff, 'text', 'Changes')).toMatch(/^Changes: 1 plugin changed/);
  });

  test('diff takes names, and vendor update tells of the plugin upstream', async () => {
    const upstream = makeFolder({ ...before, 'plugins/ops/skills/other/SKILL.md': skillText('other') });
    const first = commitAll(upstream);
    const library = makeFolder();
    expect((await skillsite(library, ['vendor', 'add', upstream, 'deploy'])).status).toBe(0);
    writeFiles(upstream, {
      'plugins/ops/hooks/hooks.json': hooks('git push'),
      'plugins/ops/skills/other/SKILL.md': skillText('other', { intro: 'New.' }),
      '.claude-plugin/marketplace.json': marketplace('b'),
    });
    commitAll(upstream);

    const json = async (cwd, args) =>
      JSON.parse((await skillsite(cwd, [...args, '--format', 'json'])).stdout);
    const names = ({ skills, plugins }) => [...skills, ...plugins].map(({ name }) => name);
    expect(names(await json(upstream, ['diff', first, 'deploy']))).toEqual(['ops']);
    expect(names(await json(upstream, ['diff', first, 'ops']))).toEqual(['other', 'ops']);
    expect((await skillsite(upstream, ['diff', first, 'nonsense'])).status).toBe(2);

    const update = await json(library, ['vendor', 'update', '--dry-run']);
    expect(names(update)).toEqual(['ops']);
    expect(lines(update.plugins[0])).toContain('!hook-added | Stop: git push');
  });
});
