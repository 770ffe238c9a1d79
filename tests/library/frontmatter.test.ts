import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseToolList } from '../../src/library/read/tool-list.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { wordsFrom } from '../../src/model/messages.ts';
import { positionAt } from '../../src/model/position.ts';
import { frontmatterInvalid } from '../../src/validate/rules/frontmatter-invalid.ts';
import { frontmatterMissing } from '../../src/validate/rules/frontmatter-missing.ts';
import { load, loadOne } from './load.ts';

const file = (yaml) => `---\n${yaml}\n---\n\n## Done\n`;
const withKeys = (yaml) => loadOne(file(`name: a\n${yaml}`));
const read = (text) => readDocument(Buffer.from(text));
const messages = { ...frontmatterMissing.messages, ...frontmatterInvalid.messages };
const problemsOf = (text) =>
  read(text).frontmatter.problems.map((problem) => ({
    ...problem,
    ...wordsFrom(messages, problem),
    ...positionAt(text, problem.start),
  }));

describe('as people save it', () => {
  const clean = file('name: a\ndescription: One --- two');
  test.each([
    ['LF', clean],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a byte order mark', `\uFEFF${clean}`],
    ['space after the fences', clean.replaceAll('---\n', '--- \t\n')],
    ['a folded value', file('name: a\ndescription: >\n  One\n  ---\n  two')],
    ['a literal value', file('name: a\ndescription: |\n  One --- two')],
    ['quotes and comments', file('# Ours\n"name": \'a\'\n\ndescription: "One --- two" # Short')],
    ['an alias', file('name: a\nsummary: &s One --- two\ndescription: *s')],
  ])('%s', async (form, text) => {
    expect(await loadOne(text)).toMatchObject({
      description: 'One --- two',
      sections: [{ kind: 'Done' }],
      entry: { document: { hasBom: form === 'a byte order mark', frontmatter: { problems: [] } } },
    });
  });

  test.each([
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from(clean, 'utf16le')],
    ['big-endian UTF-16 with no mark', Buffer.from(clean, 'utf16le').swap16()],
    ['Latin-1', Buffer.from(`${clean}café`, 'latin1')],
  ])('%s is not UTF-8, and the skill stays', async (_, bytes) => {
    expect(await loadOne(bytes)).toMatchObject({
      name: 'a',
      entry: { document: { problem: { kind: 'not-utf8' } } },
    });
  });
});

describe('faults', () => {
  test.each([
    ['Use when: x', 'colon followed by a space'],
    ['"Quoted" and more', 'quotes do not pair up'],
    ['`code` first', 'starts with `'],
    ['@team only', 'starts with @'],
    ['*.ts', 'starts with *'],
    ['**Bold** first', 'starts with *'],
    ['!important thing', 'starts with !'],
    ['[file] [mode]', 'starts with ['],
  ])('description: %s is shown quoted, and the other keys are read', async (value, cause) => {
    const text = file(`name: b\ndescription: ${value}\nlicense: MIT`);
    const quoted = JSON.stringify(value);
    expect(problemsOf(text)).toMatchObject([
      {
        line: 3,
        column: 14,
        message: expect.stringContaining(cause),
        hint: `Quote it: description: ${quoted}`,
        replacement: quoted,
      },
    ]);
    expect(await loadOne(text)).toMatchObject({ name: 'b', description: value, license: 'MIT' });
  });

  test.each([
    [file('name: b\n  description: x'), 'syntax', 3, 'is indented'],
    [file('name: b\ndescription: one\ntwo'), 'syntax', 3, 'runs on'],
    [file('name: b\ndescription:text'), 'syntax', 3, 'no space after its colon'],
    [file('name: b\ndescription:\u00a0text'), 'syntax', 3, 'no-break'],
    [file('name: b\ndescription：文本'), 'syntax', 3, 'full-width colon'],
    [file('name: b\nmetadata:\n\u00a0\u00a0tags: x'), 'syntax', 4, 'no-break'],
    [file('name: b\nmetadata:\n\ttags: x'), 'syntax', 4, 'Tabs'],
    [file('name: b\nallowed-tools: &x [*x]'), 'syntax', 3, 'allowed-tools'],
    [file('name: b\ndescription: x\nname: c'), 'duplicate-key', 4, '"name" appears twice'],
    [`\n${file('name: b')}`, 'not-first', 1, 'A blank line'],
    [`<!-- Ours -->\n${file('name: b')}`, 'not-first', 1, 'A comment'],
    [`# Ours\n${file('name: b')}`, 'not-first', 1, 'A comment'],
    ['---\nname: b\n\n# Title\n', 'unclosed', 1, 'never closed'],
    ['---\nname: b\n\n# Title\n\nSome words.\n\n---\n\nMore.', 'unclosed', 1, 'never closed'],
  ])('%j is %s at line %i, and keeps its name', async (text, kind, line, cause) => {
    expect(problemsOf(text)).toMatchObject([{ kind, line, message: expect.stringContaining(cause) }]);
    expect((await loadOne(text)).name).toBe('b');
  });

  test.each([
    ['', 'missing'],
    ['# Title\n', 'missing'],
    ['---js\n{ name: process.exit(1) }\n---\n', 'language'],
    ['+++\nname = "b"\n+++\n', 'language'],
    [file('Just words'), 'not-a-map'],
  ])('%j is %s, and the folder names it', async (text, kind) => {
    expect(problemsOf(text)).toMatchObject([{ kind }]);
    expect((await loadOne(text)).name).toBe('a');
  });

  test('what a comment cuts from a value is known', () => {
    const field = read(file('description: Fix issue #12 fast')).frontmatter.fields.get('description');
    expect(field).toMatchObject({ value: 'Fix issue', cutComment: ' #12 fast' });
  });

  test('a supporting file with broken frontmatter is still parsed', async () => {
    const { skills } = await load({ 'skills/a/SKILL.md': '', 'skills/a/x.md': file('title: a: [') });
    expect(skills[0].files[1].document.headings).toMatchObject([{ text: 'Done' }]);
  });
});

describe('values', () => {
  test.each([
    ['name: 12306', 'Tickets', 'tickets'],
    ['name: Excel / XLSX', '..Excel #1', 'excel-1'],
    ['description: x', '???', 'skill'],
    ['name: other', 'a', 'other'],
    ['name: 技能', 'a', '技能'],
  ])('%s in the folder %s is at %s', async (yaml, folder, slug) => {
    expect((await load({ [`skills/${folder}/SKILL.md`]: file(yaml) })).skills[0].slug).toBe(slug);
  });

  test('numbers and dates stay as typed, and null is nothing', async () => {
    const skill = await withKeys(
      'min: &v 1.10\nversion: *v\nupdated: 2026-01-05\nlicense: ~\ndescription: null',
    );
    expect(skill).toMatchObject({ version: '1.10', license: undefined, description: '' });
    expect(skill.entry.document.frontmatter.fields.get('updated').typed).toBe('2026-01-05');
  });

  test.each([
    'version: 1.10\ntags: [ops, on call]\ncategory: Web\nauthor: Team',
    'version: "1.10"\ntags: ops, on call\ncategory: Web\nauthor:\n  name: Team',
    'metadata:\n  version: 1.10\n  tags:\n    - ops\n    - on call\n  category: Web\n  author: Team',
    'metadata: { version: 1.10, tags: "[ops, on call]", category: Web, author: Team }',
  ])('%j gives the same facts', async (yaml) => {
    expect(await withKeys(yaml)).toMatchObject({
      version: '1.10',
      tags: ['ops', 'on call'],
      category: 'Web',
      author: 'Team',
    });
  });

  test.each([
    'Read Bash(git add *)',
    'Read, Bash(git add *)',
    '[Read, Bash(git add *)]',
    '\n  - Read\n  - Bash(git add *)',
    '>\n  Read\n  Bash(git add *)',
  ])('allowed-tools: %j', async (value) => {
    expect((await withKeys(`allowed-tools: ${value}`)).allowedTools).toEqual(['Read', 'Bash(git add *)']);
  });

  test("a harness's own keys are read", async () => {
    const yaml = 'when_to_use: Often\ndisable-model-invocation: yes\nmetadata:\n  internal: "true"';
    expect(await withKeys(yaml)).toMatchObject({ whenToUse: 'Often', userOnly: true, internal: true });
  });
});

describe('the internal mark', () => {
  test.each([
    'internal: true',
    'metadata:\ninternal: true',
    'metadata.internal: true',
    'metadata:\n  Internal: True',
    'metadata:\n  internal:true',
    'metadata:\n\tinternal: true',
    'metadata:\n\u00a0\u00a0internal: true',
    'metadata:\n  team: ops\nmetadata:\n  internal: true',
    'metadata: { "internal": true',
  ])('holds as %j', async (yaml) => {
    expect((await withKeys(yaml)).internal).toBe(true);
  });

  test.each([
    'metadata:\n  internal: false',
    'metadata:\n\tinternal: false',
    'metadata:\n  # internal: true\n  team: ops',
    'description: |\n  Explains\n  internal: true',
    'hooks:\n  internal: true',
    'description: Use when: x\n---\n\ninternal: true\n',
  ])('is not %j', async (yaml) => {
    expect((await withKeys(yaml)).internal).toBe(false);
  });
});

describe('properties', () => {
  const pieces = (...parts) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 25 }).map((list) => list.join(''));
  const marks = [
    'word',
    ' ',
    ':',
    ': ',
    '#',
    '"',
    "'",
    '`',
    '[',
    ']',
    '{',
    '}',
    '*',
    '&',
    '!',
    '|',
    '>',
    '\\',
    '-',
    '😀',
  ];

  test('any value that YAML writes is read back', async () => {
    await fc.assert(
      fc.property(
        fc.dictionary(fc.stringMatching(/^[a-z-]{1,9}$/), pieces(...marks, '\n', '---'), { minKeys: 1 }),
        (data) => {
          const { fields, problems } = read(`---\n${stringify(data)}---\n`).frontmatter;
          expect(problems).toEqual([]);
          expect(Object.fromEntries([...fields].map(([key, { value }]) => [key, value]))).toEqual(
            parse(stringify(data)),
          );
        },
      ),
    );
  });

  test('a value is either what YAML reads, or has a fault whose replacement fixes it', async () => {
    await fc.assert(
      fc.property(pieces(...marks), (value) => {
        const yaml = `name: a\ndescription: ${value}\nlicense: MIT`;
        const text = file(yaml);
        const { fields, problems } = read(text).frontmatter;
        const [{ start, end, replacement } = {}] = problems;
        if (problems.length === 0) {
          expect(fields.get('description').value).toEqual(parse(yaml, { logLevel: 'error' }).description);
        } else if (replacement !== undefined) {
          expect(problemsOf(text.slice(0, start) + replacement + text.slice(end))).toEqual([]);
        }
        expect([fields.get('name').value, fields.get('license').value]).toEqual(['a', 'MIT']);
      }),
    );
  });

  test('any text gives a document whose spans lie in it', async () => {
    await fc.assert(
      fc.property(pieces(...marks, '\n', '\n  ', '\t', '\nkey: ', '\nkey:', '：', '\n---\n'), (yaml) => {
        const { text, bodyStart, frontmatter } = read(`---\n${yaml}`);
        const spans = [...frontmatter.problems, ...[...frontmatter.fields.values()].map(({ span }) => span)];
        expect(bodyStart).toBeLessThanOrEqual(text.length);
        expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual(
          [],
        );
      }),
    );
  });

  test('a list of tools is the same however it is joined', async () => {
    const pattern = pieces('git', ' ', ',', '*', ':', '(a b)').map((inner) => `Bash(${inner})`);
    const tools = fc.uniqueArray(fc.oneof(fc.stringMatching(/^[A-Za-z_]{1,9}$/), pattern));
    await fc.assert(
      fc.property(tools, fc.constantFrom(' ', ',', ', ', '\n', ' , '), (list, separator) => {
        expect(parseToolList(list.join(separator))).toEqual(list);
        expect(parseToolList(list)).toEqual(list);
      }),
    );
  });
});
