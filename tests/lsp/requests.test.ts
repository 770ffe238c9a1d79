import { expect, test } from 'vitest';
import { makeFolder } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { startEditor } from './editor.ts';

const DEPLOY = 'skills/deploy/SKILL.md';
const files = {
  ...skill('deploy'),
  ...skill('code-review', {
    description: 'Reads a [change](https://example.com) closely. Use when asked to review one.',
  }),
  'skills/deploy/references/hosts.md': '# Hosts\n',
  'skills/deploy/references/old hosts.md': '# Old hosts\n',
};

async function editing(options) {
  const editor = await startEditor(makeFolder(files));
  await editor.type(DEPLOY, skillText('deploy', options));
  return editor;
}

test.each([
  [
    'frontmatter-invalid',
    { description: 'Ships a release. Use when: asked to deploy it' },
    'Use when',
    '"Ships a release. Use when: asked to deploy it"',
  ],
  ['key-misspelled', { frontmatter: 'allowed_tools: Read' }, 'allowed', '\nallowed-tools: Read'],
  ['link-wrong-case', { intro: 'See [a](references/Hosts.md).' }, 'See', '(references/hosts.md)'],
  ['link-broken', { intro: 'See [host.md](references/host.md).' }, 'See', '[host.md](references/hosts.md)'],
  ['anchor-missing', { intro: 'See [a](#guardrail).' }, 'See', '(#guardrails)'],
  [
    'personal-path',
    { intro: 'Open /Users/maria/notes now.' },
    'Open',
    '<!-- skillsite-disable personal-path -->',
  ],
])('the first quick fix of %s removes the finding', async (rule, options, cursor, result) => {
  const editor = await editing(options);
  expect(editor.rulesOf(DEPLOY)).toContain(rule);
  const [fix] = await editor.askAfter('codeAction', DEPLOY, cursor);
  expect(await editor.apply(DEPLOY, fix.edit.changes[editor.uriOf(DEPLOY)])).toContain(result);
  expect(editor.rulesOf(DEPLOY)).not.toContain(rule);
});

test('completion offers the keys, names and paths that fit the place', async () => {
  const editor = await editing({
    frontmatter: 'lic',
    intro: 'Use `code\n\nThen [[co\n\nRead [a](references/\n\nOr [b](../\n\nPlain `done` words',
  });
  const offered = (cursor) => editor.askAfter('completion', DEPLOY, cursor);
  const labels = async (cursor) => (await offered(cursor)).map(({ label }) => label);
  expect(await labels('\nlic')).toEqual(expect.arrayContaining(['license', 'allowed-tools', 'when_to_use']));
  expect(await labels('\nlic')).not.toContain('description');
  expect(await labels('name: de')).toEqual(['deploy']);
  expect(await labels('Use `code')).toEqual(['references/', 'code-review']);
  expect(await labels('[[co')).toEqual(['code-review']);
  expect(await labels('(../')).toEqual(['code-review/', 'deploy/']);
  expect(await labels('` wor')).toEqual([]);

  const [, spaced] = await offered('(references/');
  const name = (await offered('Use `code')).at(-1);
  const text = await editor.apply(DEPLOY, [spaced.textEdit, name.textEdit]);
  expect(text).toContain('Use `code-review\n');
  expect(text).toContain('(references/old%20hosts.md\n');
});

test('a link or a name leads to its skill, file or heading, and a hover describes it as plain text', async () => {
  const editor = await editing({
    intro:
      'Ask `code-review`, heed [its rules](../code-review/SKILL.md#guardrails) and read `references/hosts.md`.',
  });
  const review = editor.uriOf('skills/code-review/SKILL.md');
  const guardrails = files['skills/code-review/SKILL.md'].split('\n').indexOf('## Guardrails');
  const go = (cursor) => editor.askAfter('definition', DEPLOY, cursor);
  expect(await go('`code-rev')).toMatchObject({ uri: review, range: { start: { line: 0 } } });
  expect(await go('[its')).toMatchObject({ uri: review, range: { start: { line: guardrails } } });
  expect(await go('`references/h')).toMatchObject({ uri: editor.uriOf('skills/deploy/references/hosts.md') });
  expect(await go('hee')).toBeNull();

  const hover = async (cursor) => (await editor.askAfter('hover', DEPLOY, cursor)).contents;
  expect(await hover('`code-rev')).toEqual({
    kind: 'plaintext',
    value: expect.stringMatching(
      /^code-review\n\nReads a \[change\].*\n\nEstimated tokens: \d+ in every conversation, \d+ when used/,
    ),
  });
  expect((await hover('name: dep')).value).toMatch(/^deploy\n\nHandles deploy/);
  expect((await hover('`references/h')).value).toBe(
    'references/hosts.md, a file of deploy: about 2 tokens when read.',
  );
});
