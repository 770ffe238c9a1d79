import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandPath, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const binary = Buffer.from([0, 0xff, 0x1b]);
const folder = makeFolder({
  ...skill('deploy'),
  'skills/deploy/references/hosts.md': 'One\r\nTwo',
  'skills/deploy/clear.txt': '\x1b[2J',
  'skills/deploy/map.png': binary,
  'skills/deploy/.env': 'TOKEN=1',
  ...skill('other'),
});
const show = (...args) => skillsite(folder, ['show', ...args]);

test('prints a skill, one of its files, or their names', async () => {
  expect(await show('deploy')).toEqual({ status: 0, stdout: skillText('deploy'), stderr: '' });
  expect((await show('Deploy', './references/hosts.md')).stdout).toBe('One\r\nTwo');
  expect((await show('deploy', '--files')).stdout).toBe(
    'SKILL.md\nclear.txt\nmap.png\nreferences/hosts.md\n',
  );
});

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
  [['nothing-like-it'], 'skillsite list'],
  [['deploy', 'hosts.md'], 'Did you mean "references/hosts.md"?'],
  [['deploy', 'references/'], 'It holds references/hosts.md.'],
  [['deploy', '../other/SKILL.md'], 'stays inside its skill'],
  [['deploy', '.env'], 'has no file ".env"'],
  [['deploy', 'map.png'], '--raw'],
])('%j exits 2 with a remedy', async (args, remedy) => {
  expect(await show(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(remedy) });
});
