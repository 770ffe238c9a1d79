import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skillText } from '../support/skills.ts';

const plugins = ['chat', 'mail'].map((name) => ({ name, source: `./plugins/${name}` }));
const marketplace = {
  '.claude-plugin/marketplace.json': JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }),
  'plugins/chat/skills/setup/SKILL.md': skillText('setup', { intro: 'Connect chat.' }),
  'plugins/mail/skills/setup/SKILL.md': skillText('setup', { intro: 'Run `${CLAUDE_PLUGIN_ROOT}/mail.sh`.' }),
  'plugins/mail/mail.sh': '',
};
const textIn = (...path) => readFileSync(join(...path), 'utf8');

test('new does not guess among plugins', async () => {
  const root = makeFolder(marketplace);
  expect(await skillsite(root, ['new', 'send'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('chat, mail'),
  });
  expect((await skillsite(root, ['new', 'send', '--plugin', 'mail'])).status).toBe(0);
  expect(existsSync(join(root, 'plugins/mail/skills/send/SKILL.md'))).toBe(true);
  const { skills } = JSON.parse((await skillsite(root, ['list', '--format', 'json'])).stdout);
  expect(skills.map((skill) => `${skill.plugins}:${skill.name}`)).toEqual([
    'mail:send',
    'chat:setup',
    'mail:setup',
  ]);
});

test('after init, a broken marketplace fails', async () => {
  const root = makeFolder({
    ...marketplace,
    '.claude-plugin/marketplace.json': '{ nope',
    'plugins/chat/skills/setup/SKILL.md': skillText('setup', {
      intro: 'Run `${CLAUDE_PLUGIN_ROOT}/mail.sh`.',
    }),
  });
  expect((await skillsite(root, ['validate', '--preset', 'spec'])).status).toBe(0);
  await skillsite(root, ['init', '--preset', 'spec']);
  expect(await skillsite(root, ['validate'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('plugin-manifest-invalid'),
  });
});

test('vendor add picks plugin:name, keeps the choice, and warns of what stays behind', async () => {
  const [source, root] = [makeFolder(marketplace), makeFolder()];
  commitAll(source);
  const ambiguous = await skillsite(root, ['vendor', 'add', source, 'setup']);
  expect(ambiguous).toMatchObject({ status: 2, stderr: expect.stringContaining('chat:setup, mail:setup') });
  const added = await skillsite(root, ['vendor', 'add', source, 'mail:setup', '--name', 'm']);
  expect(added).toMatchObject({ status: 0, stderr: expect.stringContaining('plugins/mail/mail.sh') });

  const withoutLock = makeFolder({
    'upstream.json': textIn(root, 'upstream.json').replace(
      /"repo": ".*"/,
      `"repo": ${JSON.stringify(source)}`,
    ),
  });
  expect((await skillsite(withoutLock, ['vendor', 'sync'])).status).toBe(0);
  expect(textIn(withoutLock, 'upstream/m/setup/SKILL.md')).toContain('mail.sh');
});

test('validate checks what a file of no skill decides', async () => {
  const root = makeFolder({
    ...marketplace,
    'plugins/bare/.claude-plugin/plugin.json': '{"name":"bare"}',
    'notes.txt': '',
  });
  await skillsite(root, ['approve', '--all']);
  writeFiles(root, { 'plugins/mail/mail.sh': 'echo changed\n', 'plugins/bare/run.sh': 'echo new\n' });
  for (const [file, faulty] of [
    ['plugins/mail/mail.sh', ['mail']],
    ['plugins/bare/.claude-plugin/plugin.json', ['bare']],
    ['skillsite.approvals.json', ['bare', 'mail']],
    ['.claude-plugin/marketplace.json', ['bare', 'mail']],
    ['plugins/chat/skills/setup/SKILL.md', []],
    ['notes.txt', []],
  ]) {
    const { stdout, stderr } = await skillsite(root, ['validate', file, '--format', 'compact']);
    expect(stdout.match(/(?<=^plugins\/)\w+(?=.*capability-unapproved)/gm) ?? [], file).toEqual(faulty);
    expect(stderr.includes('Passed over'), file).toBe(file === 'notes.txt');
  }
});

test("a commit need not raise its plugin's version, but a branch must", async () => {
  const root = makeFolder({
    ...marketplace,
    'plugins/mail/.claude-plugin/plugin.json': '{"name":"mail","version":"1.0.0"}',
  });
  commitAll(root);
  writeFiles(root, { 'plugins/mail/mail.sh': 'echo changed\n' });
  git(root, 'add', '.');
  const report = async (...args) => (await skillsite(root, ['validate', '--staged', ...args])).stdout;
  expect(await report()).not.toContain('plugin-version-unchanged');
  expect(await report('--since', 'HEAD')).toContain('plugin-version-unchanged');
});

test('import puts a skill into the plugin that is named, beside a namesake in another', async () => {
  const root = makeFolder({
    ...marketplace,
    'plugins/chat/skills/send/SKILL.md': skillText('send'),
    'send.toml': '[metadata]\nname = "send"\ndescription = "Sends mail."\n',
  });
  const { status, stderr } = await skillsite(root, ['import', 'send.toml', '--plugin', 'mail']);
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('overrides')]);
  expect(textIn(root, 'plugins/mail/skills/send/SKILL.md')).toContain('Sends mail.');
});
