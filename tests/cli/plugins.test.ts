import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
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
