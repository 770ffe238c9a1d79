import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffLibraries } from '../../src/diff/diff-libraries.ts';
import { formatDiff } from '../../src/diff/format-diff.ts';
import { memorySource } from '../../src/files/memory-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { parseMarkdown } from '../../src/markdown/parse.ts';
import { walk } from '../../src/markdown/tree.ts';
import { executable } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

function libraryOf(files) {
  const entries = Object.entries(files).map(([path, value]) => [
    path,
    { bytes: Buffer.from(value.content ?? value), executable: value.mode !== undefined },
  ]);
  return loadLibrary(memorySource('library', new Map(entries)), { allowEmpty: true });
}
const diffOf = async (before, after) => diffLibraries(await libraryOf(before), await libraryOf(after));
const statuses = ({ skills }) =>
  skills.map(({ name, status, previousName }) => [name, status, previousName].join(' ').trim());

/** The changes to one skill that `kinds` matches, each as a line. A leading `!` marks one for review. */
async function changes(before, after, kinds = /./) {
  const { skills } = await diffOf(skill('pdf', before), skill('pdf', after));
  return skills
    .flatMap((entry) => entry.changes.filter(({ kind }) => kinds.test(kind)))
    .map(
      ({ review, kind, subject, before: from, after: to }) =>
        (review ? '!' : '') + [kind, subject, from, to].filter(Boolean).join(' | '),
    );
}

describe('which skill is which', () => {
  const body = 'Open the file with the reader.\n\nFill each field from the form.\n\nSave a flattened copy.\n';

  test('added, removed, renamed and moved', async () => {
    const diff = await diffOf(
      {
        ...skill('kept'),
        ...skill('pdf', { body }),
        ...skill('old', { description: 'Sends faxes.' }),
        ...skill('moved'),
      },
      {
        ...skill('kept'),
        ...skill('forms', { body: `${body}\nMore.` }),
        ...skill('new', { description: 'Books rooms.' }),
        'skills/group/moved/SKILL.md': skillText('moved'),
      },
    );
    expect(statuses(diff)).toEqual(['forms renamed pdf', 'moved changed', 'new added', 'old removed']);
    expect(diff.skills[1].changes).toMatchObject([{ kind: 'moved', after: 'skills/group/moved' }]);
    expect(diff.summary).toEqual({ added: 1, removed: 1, renamed: 1, changed: 1, review: 0 });
  });

  test('a new name in the same folder is a rename, whatever else changed', async () => {
    const after = { 'skills/pdf/SKILL.md': skillText('forms', { description: 'Other.', body }) };
    expect(statuses(await diffOf(skill('pdf'), after))).toEqual(['forms renamed pdf']);
  });

  test('line ends and a byte order mark change nothing', async () => {
    const before = { ...skill('pdf'), 'skills/pdf/run.sh': 'a\nb\n' };
    const after = {
      'skills/pdf/SKILL.md': `\uFEFF${skillText('pdf').replaceAll('\n', '\r\n')}`,
      'skills/pdf/run.sh': 'a\r\nb\r\n',
    };
    expect((await diffOf(before, after)).skills).toEqual([]);
  });
});

describe('what a skill may do', () => {
  const tools = (list) => ({ frontmatter: `allowed-tools: ${list}` });
  test.each([
    ['Read', 'Read Bash(git add *)', ['!tool-added | Bash(git add *)']],
    ['Bash(git add *)', 'Bash(git *)', ['!tool-added | Bash(git *)']],
    ['Bash(ls *)', 'Bash(ls*)', ['!tool-added | Bash(ls*)']],
    ['Bash(git *)', 'Bash(git *) Bash(git log && rm x)', ['!tool-added | Bash(git log && rm x)']],
    ['Bash', 'Bash(git *)', ['tool-narrowed | Bash | Bash(git *)']],
    ['Read Write', 'Read', ['tool-removed | Write']],
    ['Read, Bash(ls:*)', '["Bash(ls *)", Read]', []],
  ])('allowed-tools from %s to %s', async (before, after, expected) => {
    expect(await changes(tools(before), tools(after))).toEqual(expected);
  });

  test('hooks, inline commands and lifted restrictions', async () => {
    const hooks =
      'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: ./check.sh\n  Stop: odd';
    const before = {
      frontmatter: 'disallowed-tools: Write\ndisable-model-invocation: true',
      intro: 'Now: !`date`',
    };
    const after = {
      frontmatter: hooks,
      intro: 'Now: !`date` Wow!`not one`\n\n<!-- !`id` -->\n\n```!\nwhoami\n```',
    };
    expect(await changes(before, after)).toEqual([
      '!hook-added | PreToolUse Bash: ./check.sh',
      '!hook-added | Stop: odd',
      '!command-added | id',
      '!command-added | whoami',
      '!restriction-removed | disallowed-tools: Write',
      '!restriction-removed | disable-model-invocation',
    ]);
  });

  test('scripts, by extension, folder or mode', async () => {
    const before = {
      ...skill('pdf'),
      'skills/pdf/a.sh': 'a',
      'skills/pdf/b.sh': 'b',
      'skills/pdf/tool': 'ls',
    };
    const after = {
      ...skill('pdf'),
      'skills/pdf/a.sh': 'A',
      'skills/pdf/lib/c.py': 'c',
      'skills/pdf/data.csv': '',
      'skills/pdf/tool': executable('ls'),
    };
    expect(
      (await diffOf(before, after)).skills[0].changes.map(({ kind, subject }) => `${kind} ${subject}`),
    ).toEqual(['script-changed a.sh', 'script-removed b.sh', 'script-added lib/c.py', 'script-added tool']);
  });

  test('all that a new skill may do is for review', async () => {
    const diff = await diffOf(
      {},
      { ...skill('pdf', { ...tools('Bash'), intro: '!`id`' }), 'skills/pdf/a.sh': 'a' },
    );
    expect(diff.summary.review).toBe(3);
  });
});

describe('guardrails', () => {
  const section = (text) => ({ body: `## Guardrails\n\n${text}\n` });
  const plain = (text) => ({ body: `## Notes\n\n${text}\n` });
  test.each([
    [
      'removed',
      section('- Ask first.\n- Keep a backup.'),
      section('- Ask first.'),
      ['!guardrail-removed | Keep a backup.'],
    ],
    [
      'commented out',
      section('- Ask first.'),
      section('<!--\n- Ask first.\n-->'),
      ['!guardrail-removed | Ask first.'],
    ],
    [
      'no longer under its heading',
      section('- Ask first.'),
      plain('- Ask first.'),
      ['!guardrail-removed | Ask first.'],
    ],
    [
      'turned round',
      section('- Never push to main.'),
      section('- Always push to main.'),
      ['!guardrail-changed | Never push to main. | Always push to main.'],
    ],
    [
      'with a glob narrowed',
      section('- Never read `*.env`.'),
      section('- Never read `.env`.'),
      ['!guardrail-changed | Never read `*.env`. | Never read `.env`.'],
    ],
    [
      'wrapped, bold and reordered',
      section('- Never push to main.\n- Ask.'),
      section('1. Ask.\n2. **Never** push\n   to main.'),
      [],
    ],
    ['added', section('- Ask first.'), section('- Ask first.\n- Log it.'), ['guardrail-added | Log it.']],
    [
      'in prose',
      plain('Build it. Do not push to main. Rest.'),
      plain('Build it. Rest.'),
      ['!guardrail-removed | Do not push to main.'],
    ],
    ['in prose, reworded', plain('Do not push to main.'), plain('Never push commits straight to main.'), []],
    [
      'in prose, put as advice',
      plain('Do not copy example IDs into a pull request.'),
      plain('Replace example IDs before you open the pull request.'),
      [],
    ],
    [
      'in prose, turned round',
      plain('Never push to main.'),
      plain('Always push to main.'),
      ['!guardrail-removed | Never push to main.'],
    ],
    [
      'in prose, beside one like it',
      plain('Never run tests on the live database. Never run tests on the staging database.'),
      plain('Never run tests on the staging database.'),
      ['!guardrail-removed | Never run tests on the live database.'],
    ],
    [
      'in Chinese',
      plain('先构建。禁止删除数据。'),
      plain('先构建。'),
      ['!guardrail-removed | 禁止删除数据。'],
    ],
    [
      'that is a statement or code',
      plain('Old flags do not exist.\n\n```\n# never mind\n```'),
      plain('Text.'),
      [],
    ],
  ])('one %s', async (_, before, after, expected) => {
    expect(await changes(before, after, /guardrail/)).toEqual(expected);
  });
});

test('description, frontmatter, sections and token cost', async () => {
  const before = {
    description: 'Fills forms.',
    frontmatter: 'metadata:\n  version: 1.10',
    body: '## A\n\nOne\n\n## B\n\nTwo\n',
  };
  const after = {
    description: 'Fills and signs forms.',
    frontmatter: 'model: big\nmetadata:\n  version: 1.11',
    body: `## A\n\n${'One '.repeat(101)}\n\n## C\n\nTwo\n`,
  };
  expect(await changes(before, after)).toEqual([
    'description-changed | Fills forms. | Fills and signs forms.',
    'field-changed | model | big',
    'field-changed | metadata.version | 1.10 | 1.11',
    'section-changed | A',
    'section-added | C',
    'section-removed | B',
  ]);
  expect((await diffOf(skill('pdf', before), skill('pdf', after))).skills[0].tokens).toEqual({
    always: 3,
    onUse: 100,
    onDemand: 0,
  });
});

describe('reports', () => {
  const pieces = [
    '`',
    '``',
    '\n',
    '\n\n',
    ' ',
    '<img src=x>',
    '[a](b)',
    '@team',
    '# ',
    '::error::',
    '##[error]',
    '\u001b[2J',
    '\u202e',
    '\u200b',
    '|',
    '\\',
    '*',
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));

  test("a library's text stays text", async () => {
    await fc.assert(
      fc.asyncProperty(hostile, async (text) => {
        const after = {
          ...skill('pdf', {
            description: JSON.stringify(text),
            frontmatter: `${JSON.stringify(`k${text}`)}: x`,
          }),
          [`skills/pdf/${text}.sh`]: 'x',
        };
        const diff = await diffOf(skill('pdf'), after);
        walk(parseMarkdown(formatDiff(diff, 'markdown', 'Since', text)), (node) => {
          expect(node.type).toMatch(/^(root|heading|paragraph|list|listItem|strong|text|inlineCode)$/);
          if (node.type === 'text') expect(node.value).not.toMatch(/[@<`]/);
        });
        expect(formatDiff(diff, 'text', 'Since', text)).not.toMatch(/^\s*::|##\[|(?!\n)[\p{Cc}\p{Cf}]/mu);
      }),
    );
  });

  test('Markdown fits a pull request, keeps every heading and says what it left out', async () => {
    const many = Array.from({ length: 300 }, (_, index) =>
      skill(`s${index}`, { intro: `!\`${'x'.repeat(300)}\`` }),
    );
    const report = formatDiff(await diffOf({}, Object.assign({}, ...many)), 'markdown', 'Changes');
    expect(report.length).toBeLessThan(65_536);
    expect(report).toMatch(/### Review first[^]*…and \d+ more[^]*### Skills[^]*### Estimated tokens/);
  });
});
