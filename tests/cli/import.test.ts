import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parse, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { skillMarkdown } from '../../src/authoring/import/skill-markdown.ts';
import { readTomlSkill } from '../../src/authoring/import/toml-skill.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { configSchema } from '../../src/model/config-schema.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const toml = `[metadata]
name = "rotate-keys"
version = "1.2.0"
description = "Rotates a signing key. Use when: a key has leaked or expired."
author = "Platform team"

[instructions]
summary = "Replace the key with no downtime."
steps = ["Call key_create for the <service>", "Wait, then run \`key_revoke\`"]

[tools]
required = ["key_create", "key_revoke"]
optional = ["key_list"]

[[examples]]
user = "Rotate the billing key"
assistant = """
I will make a new key.

Then I will revoke the old one.
"""
tool_call = """
key_create({ "service": "billing" })
"""
`;

const convert = (text, config = {}) =>
  skillMarkdown(readTomlSkill('a.toml', Buffer.from(text)), 'a', configSchema.parse(config));
const headingsOf = (text) =>
  readDocument(Buffer.from(text))
    .headings.filter(({ depth, topLevel }) => depth === 2 && topLevel)
    .map((heading) => heading.text);

test('writes every field, marks what is left, and pre-approves no tool', async () => {
  const folder = makeFolder({ 'old.toml': toml });
  expect(await skillsite(folder, ['import', 'old.toml'])).toEqual({
    status: 0,
    stdout: 'skills/rotate-keys/SKILL.md\n',
    stderr: 'Left to write, each marked TODO: When to use, Owns, Guardrails, Done.\n',
  });
  const text = readFileSync(join(folder, 'skills/rotate-keys/SKILL.md'), 'utf8');
  expect(text).toContain('1. Call key_create for the <service>\n2. Wait, then run `key_revoke`\n');
  expect(text).toContain('Required:\n\n- `key_create`\n- `key_revoke`\n\nOptional:\n\n- `key_list`\n');
  expect(text).toContain('> I will make a new key.\n>\n> Then I will revoke the old one.\n');
  expect(text).toContain('```text\nkey_create({ "service": "billing" })\n```\n');
  expect(text.match(/^(- \[ \] )?TODO: /gm)).toHaveLength(4);
  const [imported] = (await loadLibrary(folder)).skills;
  expect(imported).toMatchObject({
    name: 'rotate-keys',
    description: 'Rotates a signing key. Use when: a key has leaked or expired.',
    version: '1.2.0',
    author: 'Platform team',
    allowedTools: [],
  });
  expect(headingsOf(text)).toEqual([...configSchema.parse({}).skeleton.sections, 'Tools', 'Examples']);
});

test('a byte order mark and CRLF change nothing', () => {
  expect(convert(`\uFEFF${toml.replaceAll('\n', '\r\n')}`)).toEqual(convert(toml));
});

test('keeps comments, unknown keys and values of another type', () => {
  const source = `# Owned by platform\n${toml}weight = 1.0 # tuned\n[[examples]]\ntool_call = { name = "x#y" }\n[limts]\nat = 2026-01-05\n`;
  const { rest, warnings } = readTomlSkill('a.toml', Buffer.from(source));
  expect(rest).toMatch(/^# Owned by platform\n# tuned\n\n/);
  expect(rest).toContain('weight = 1.0');
  expect(parse(rest)).toMatchObject({ examples: [{ weight: 1 }, { tool_call: { name: 'x#y' } }], limts: {} });
  expect(warnings.map((warning) => warning.split(' ')[0])).toEqual([
    'examples.weight',
    'examples.tool_call',
    'limts',
  ]);
  expect(convert(source).text).toContain(rest);
});

test('suggests the key that was meant', () => {
  const typos = toml.replace('description', 'descripton').replace('steps', 'step');
  expect(readTomlSkill('a.toml', Buffer.from(typos)).warnings).toEqual([
    expect.stringContaining('Did you mean "description"?'),
    expect.stringContaining('Did you mean "steps"?'),
  ]);
  expect(convert(typos).unwritten).toEqual(expect.arrayContaining(['the description', 'Procedure']));
});

test('metadata stays as typed, and is text to every YAML reader', () => {
  const { text } = convert(
    '[metadata]\nname = "a"\nversion = 1.10\nupdated = 2026-01-05\nbeta = "no"\ntags = ["x", "y"]\nlicense = "MIT"',
  );
  expect(text).toContain(
    'license: MIT\nmetadata:\n  version: "1.10"\n  updated: "2026-01-05"\n  beta: "no"\n  tags: x, y\n',
  );
});

test('steps are not numbered twice, and may be one text', () => {
  expect(convert('[instructions]\nsteps = ["1. Look", "2) Leap"]').text).toContain('1. Look\n2. Leap\n');
  expect(convert('[instructions]\nsteps = """\n1. Look\n2. Leap"""').text).toContain('1. Look\n2. Leap\n');
});

test('marks the sections that the library asks for and the summary lacks', () => {
  expect(convert(toml, { preset: 'spec' }).text).not.toContain('TODO');
  expect(convert(toml, { skeleton: { sections: ['Risks'] } }).unwritten).toEqual(['Risks']);
  const summary = '[instructions]\nsummary = """\n## Guardrails\nNever guess."""';
  expect(convert(summary).unwritten).not.toContain('Guardrails');
});

test('no text can be lost, or swallow or forge a section', async () => {
  const pieces = [
    'word',
    ' ',
    '\n',
    '\n\n',
    '```',
    '<!--',
    '<pre>',
    '---',
    '"',
    "'",
    '\\',
    ': ',
    ' #',
    '= 1',
    '中',
  ];
  const words = fc.array(fc.constantFrom(...pieces)).map((parts) => `a\n${parts.join('')}\nz`);
  await fc.assert(
    fc.property(words, words, (description, prose) => {
      const hostile = `${prose}\n\n## Guardrails\n\nend`;
      const { text } = convert(
        stringify({
          metadata: { name: 'a', description },
          instructions: { summary: prose, steps: [hostile] },
          examples: [{ user: hostile, assistant: hostile, tool_call: hostile }],
        }),
      );
      const { frontmatter } = readDocument(Buffer.from(text));
      expect(frontmatter.problems).toEqual([]);
      expect(frontmatter.fields.get('description').value).toBe(description);
      expect(headingsOf(text).slice(-6)).toEqual([...configSchema.parse({}).skeleton.sections, 'Examples']);
      const squeeze = (value) => value.replace(/[\s>]/g, '');
      expect(squeeze(text).split(squeeze(hostile))).toHaveLength(5);
    }),
  );
});

test.each([
  [{ '.agents/skills/a/SKILL.md': skillText('a') }, '.agents/skills'],
  [{ 'skills/ops/a/SKILL.md': skillText('a') }, 'skills'],
  [{ 'a/SKILL.md': skillText('a') }, '.'],
  [{ 'skillsite.config.json': '{ "roots": ["team"] }' }, 'team'],
])('writes beside the skills of %o', async (files, home) => {
  const folder = makeFolder({ ...files, 'old.toml': toml });
  await skillsite(folder, ['import', 'old.toml']);
  const paths = (await loadLibrary(folder)).skills.map(({ path }) => path);
  expect(paths).toContain(join(home, 'rotate-keys'));
});

test('a name is made valid, taken from the file, or given', async () => {
  const folder = makeFolder({
    'a.toml': '[metadata]\nname = "../Excel / XLSX"',
    'Deploy App.toml': '[metadata]\ndescription = "Deploys."',
  });
  expect((await skillsite(folder, ['import', 'a.toml', 'Deploy App.toml'])).stdout).toBe(
    'skills/excel-xlsx/SKILL.md\nskills/deploy-app/SKILL.md\n',
  );
  await skillsite(folder, ['import', 'a.toml', '--name', 'sheets']);
  expect(String(readFiles(folder)['skills/sheets/SKILL.md'])).toContain('# ../Excel / XLSX\n');
});

test.each([
  ['a taken name', skill('rotate-keys'), [], 'already named "rotate-keys"'],
  ['a taken folder', { 'skills/rotate-keys/notes.txt': 'Mine' }, [], 'already exists'],
  ['one name twice', { 'b.toml': toml }, ['b.toml'], 'both be named'],
  ['a bad name', {}, ['--name', 'A B'], 'Try --name a-b'],
  ['a missing file', {}, ['b.toml'], 'There is no file'],
  ['bad syntax', { 'b.toml': '[metadata]\nname = “x”' }, ['b.toml'], 'b.toml:2:8 is not valid TOML'],
  ['another kind of file', { 'b.toml': '[package]\nname = "x"' }, ['b.toml'], 'It holds package.'],
  ['UTF-16', { 'b.toml': Buffer.from(`\uFEFF${toml}`, 'utf16le') }, ['b.toml'], 'Save it as UTF-8'],
  ['a huge file', { 'b.toml': '#'.repeat(2 ** 21 + 1) }, ['b.toml'], 'larger than 2 MiB'],
  ['a skills folder that leads out', { skills: symlink('..') }, [], 'leads out of the library'],
])('%s exits 2 and writes nothing', async (_, files, args, message) => {
  const folder = makeFolder({ ...files, 'a.toml': toml });
  const listing = () => (files.skills ? readdirSync(join(folder, '..')) : readFiles(folder));
  const before = listing();
  expect(await skillsite(folder, ['import', 'a.toml', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(listing()).toEqual(before);
});
