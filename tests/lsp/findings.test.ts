import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { startEditor } from './editor.ts';

const DEPLOY = 'skills/deploy/SKILL.md';
const REVIEW = 'skills/review/SKILL.md';
const linked = {
  ...skill('deploy'),
  ...skill('review', { intro: 'See [the rules](../deploy/SKILL.md#guardrails).' }),
};
const soon = (read) => expect.poll(read, { timeout: 60_000 });

test('unsaved text gives the findings that validate gives once it is saved, in every file', async () => {
  const library = makeFolder(linked);
  const editor = await startEditor(library);
  await editor.open(DEPLOY);
  expect(editor.rulesOf(DEPLOY)).toEqual([]);

  const text = skillText('deploy', { intro: '🚀 Read [this](gone.md).' })
    .replace('## Guardrails', '## Limits')
    .replaceAll('\n', '\r\n');
  await editor.type(DEPLOY, text);
  const shown = [DEPLOY, REVIEW].flatMap((file) =>
    editor.published.get(editor.uriOf(file)).map(({ code, message, range: { start } }) => ({
      file,
      code,
      message,
      line: start.line + 1,
      column: start.character + 1,
    })),
  );
  const saved = makeFolder({ ...linked, [DEPLOY]: text });
  const { diagnostics } = JSON.parse((await skillsite(saved, ['validate', '--format', 'json'])).stdout);
  expect(shown).toEqual(
    diagnostics.map(({ file, rule, message, hint, line, column }) => ({
      file,
      code: rule,
      message: `${message}\n${hint}`,
      line,
      column,
    })),
  );
  expect(editor.rulesOf(REVIEW)).toEqual(['anchor-missing']);

  await editor.close(DEPLOY);
  await soon(() => editor.rulesOf(REVIEW)).toEqual([]);
});

test('a change on disk is seen without the editor telling of it', async () => {
  const library = makeFolder(linked);
  const editor = await startEditor(library);
  await editor.open(REVIEW);
  rmSync(join(library, 'skills/deploy'), { recursive: true });
  await soon(() => editor.rulesOf(REVIEW)).toEqual(['link-broken']);
});

test('a file that was never saved is checked', async () => {
  const editor = await startEditor(makeFolder(linked));
  await editor.type('skills/draft/SKILL.md', skillText('other'));
  expect(editor.rulesOf('skills/draft/SKILL.md')).toEqual(['name-mismatch']);
});

test('a broken config is shown in the open file until it is fixed', async () => {
  const library = makeFolder({ ...linked, 'skillsite.config.json': '{ nope' });
  const editor = await startEditor(library);
  await editor.type(DEPLOY, skillText('ship'));
  expect(editor.published.get(editor.uriOf(DEPLOY))[0].message).toMatch(
    /not checked.*skillsite\.config\.json:1/,
  );
  writeFiles(library, config({}));
  await soon(() => editor.rulesOf(DEPLOY)).toEqual(['name-mismatch']);
});

test('opening a file hides neither its byte order mark nor its encoding', async () => {
  const editor = await startEditor(
    makeFolder({
      [DEPLOY]: `\ufeff${skillText('deploy')}`,
      [REVIEW]: Buffer.from(skillText('review', { intro: 'Café' }), 'latin1'),
    }),
  );
  await editor.open(DEPLOY);
  await editor.open(REVIEW);
  expect([editor.rulesOf(DEPLOY), editor.rulesOf(REVIEW)]).toEqual([['byte-order-mark'], ['not-utf8']]);
});

test('each file is checked in its own library, and one that is near no skill is left alone', async () => {
  const bare = skillText('deploy', { body: 'Ship it.' });
  const editor = await startEditor(
    makeFolder({
      [`house/${DEPLOY}`]: bare,
      [`plain/${DEPLOY}`]: bare,
      'plain/skillsite.config.json': '{ "preset": "spec" }',
      'notes/today.md': '[a](b.md)',
    }),
  );
  await editor.open('notes/today.md');
  expect([...editor.published.keys()]).toEqual([]);
  await editor.open(`house/${DEPLOY}`);
  await editor.open(`plain/${DEPLOY}`);
  expect(editor.rulesOf(`house/${DEPLOY}`)).toContain('section-missing');
  expect(editor.rulesOf(`plain/${DEPLOY}`)).toEqual([]);
});

test('the flags choose the standard, and the server ends when it is told to', async () => {
  const library = makeFolder(skill('deploy', { frontmatter: 'version: 1.0.0', body: 'Ship it.' }));
  const editor = await startEditor(library, ['--library', '.', '--preset', 'spec', '--target', 'claude-ai']);
  await editor.open(DEPLOY);
  expect(editor.rulesOf(DEPLOY)).toEqual(['key-not-in-spec']);
  await editor.connection.sendRequest('shutdown');
  await editor.connection.sendNotification('exit');
  expect((await once(editor.server, 'exit'))[0]).toBe(0);
  expect((await skillsite(library, ['lsp', '--library', 'nowhere'])).status).toBe(2);
});

const didOpen = ({ connection }, uri, text) =>
  connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, version: 1, languageId: 'markdown', text },
  });

test('a URI that names no file here is passed over, and others are answered as they were spelled', async () => {
  const editor = await startEditor(makeFolder(linked));
  for (const uri of [
    'file://server/share/SKILL.md',
    'file:///a%2Fb/SKILL.md',
    'file:///%E0%A4',
    'file:///a%00/SKILL.md',
    'untitled:1',
  ])
    await didOpen(editor, uri, 'Text.');
  const spelled = editor.uriOf(DEPLOY).replace('deploy', '%64eploy');
  await didOpen(editor, spelled, skillText('deploy', { intro: '[It](gone.md)' }));
  await soon(() => editor.published.get(spelled)?.map(({ code }) => code)).toEqual(['link-broken']);
  expect(editor.rulesOf(DEPLOY) ?? []).toEqual([]);
  await editor.open(REVIEW);
  expect(await editor.askAfter('definition', REVIEW, '../deploy')).toMatchObject({ uri: spelled });
});

test('a folder that joins the workspace is checked as a whole, until it leaves', async () => {
  const editor = await startEditor(makeFolder());
  const folder = makeFolder({
    '.git/HEAD': '',
    'a/skills/deploy/SKILL.md': skillText('deploy'),
    'b/skills/other/SKILL.md': skillText('wrong'),
  });
  const [top, first, second] = ['', '/a/skills/deploy/SKILL.md', '/b/skills/other/SKILL.md'].map(
    (path) => pathToFileURL(folder).href + path,
  );
  const change = (event) =>
    editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
      event: { added: [], removed: [], ...event },
    });
  await didOpen(editor, first, skillText('deploy'));
  await soon(() => editor.published.get(first)).toEqual([]);
  expect(editor.published.has(second)).toBe(false);
  await change({ added: [{ uri: top, name: 'more' }] });
  await soon(() => editor.published.get(second)?.map(({ code }) => code)).toEqual(['name-mismatch']);
  await change({ removed: [{ uri: top, name: 'more' }] });
  await soon(() => editor.published.get(second)).toEqual([]);
});
