import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandPath, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const binary = Buffer.from([0, 0xff, 0x1b]);
const intro = '[Here](references/a%20b.md#part) and [there](../other/SKILL.md).';
const folder = makeFolder({
  ...skill('deploy', { intro }),
  'skills/deploy/references/a b.md': '# Part',
  'skills/deploy/references/hosts.md': 'One\r\nTwo',
  'skills/deploy/clear.txt': '\x1b[2J',
  'skills/deploy/map.png': binary,
  'skills/deploy/.env': 'TOKEN=1',
  ...skill('other'),
});
const show = (...args) => skillsite(folder, ['show', ...args]);

test('prints a skill, one of its files, or their names', async () => {
  expect(await show('deploy')).toEqual({ status: 0, stdout: skillText('deploy', { intro }), stderr: '' });
  expect((await show('Deploy', './references/hosts.md')).stdout).toBe('One\r\nTwo');
  expect((await show('deploy', '--files')).stdout).toBe(
    'SKILL.md\nclear.txt\nmap.png\nreferences/a b.md\nreferences/hosts.md\n',
  );
});

test.each(['team:other', '/other', '@other', 'skills/other/', './skills/other/SKILL.md', 'skills\\other'])(
  'takes %s for a name',
  async (name) => {
    expect((await show(name)).stdout).toBe(skillText('other'));
  },
);

test.each(['references/a%20b.md#part', 'skills/deploy/references/a b.md'])(
  'takes %s for a file',
  async (path) => {
    expect((await show('deploy', path)).stdout).toBe('# Part');
  },
);

test('control characters and binaries need --raw', async () => {
  expect(await show('deploy', 'clear.txt')).toMatchObject({
    stdout: '\\u001b[2J',
    stderr: expect.stringContaining('--raw'),
  });
  const args = [commandPath, 'show', 'deploy', 'map.png', '--raw'];
  expect(execFileSync(process.execPath, args, { cwd: folder })).toEqual(binary);
});

test.each([
  [['deplyo'], 'Did you mean "deploy"?'],
  [['dep'], 'Did you mean "deploy"?'],
  [['nothing-like-it'], 'skillsite list'],
  [['deploy', 'hosts.md'], 'Did you mean "references/hosts.md"?'],
  [['deploy', 'references/'], 'It holds references/a b.md, references/hosts.md.'],
  [['deploy', '../other/SKILL.md'], 'stays inside its skill'],
  [['deploy', '.env'], 'has no file ".env"'],
  [['deploy', 'map.png'], '--raw'],
])('%j exits 2 with a remedy', async (args, remedy) => {
  expect(await show(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(remedy) });
});
