import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryRoot, run } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';

const script = join(repositoryRoot, 'skills/debug-skill-loading/scripts/find-copies.mjs');

async function findCopies(files, args = ['deploy']) {
  const root = makeFolder({ 'project/.git/HEAD': '', 'project/app/main.js': '', ...files });
  const options = { cwd: join(root, 'project/app'), env: { HOME: join(root, 'home') } };
  const result = await run(process.execPath, [script, ...args], options);
  return { ...result, stdout: result.stdout.replaceAll(root, '') };
}

test('it lists the copies in the repository and the home folder, and tells them apart', async () => {
  const { status, stdout } = await findCopies({
    'project/.github/skills/deploy/SKILL.md': 'new',
    'home/.claude/skills/deploy/SKILL.md': 'old',
    '.claude/skills/deploy/SKILL.md': 'above the repository',
  });
  expect(status).toBe(0);
  expect(stdout.split('\n')).toEqual([
    '/project/.github/skills/deploy',
    '  SKILL.md 11507a0e',
    '  read by Copilot',
    '/home/.claude/skills/deploy',
    '  SKILL.md cba06b57',
    '  read by Claude Code, Copilot, Cursor, OpenCode',
    '',
  ]);
});

test.each([
  ['deploy/deploy/SKILL.md', 'text', 'one folder too deep'],
  ['deploy/skill.md', 'text', 'should be named SKILL.md'],
  ['deploy/README.md', 'text', 'no SKILL.md'],
  ['deploy', symlink('gone'), 'a link to nothing'],
  ['deploy', 'text', 'where a folder is expected'],
])('it names the fault in %s', async (path, content, fault) => {
  expect((await findCopies({ [`project/.agents/skills/${path}`]: content })).stdout).toContain(fault);
});

test('it exits 1 with no copy, and 2 with no name', async () => {
  expect(await findCopies({})).toMatchObject({ status: 1, stdout: expect.stringContaining('"deploy"') });
  expect(await findCopies({}, [])).toMatchObject({ status: 2, stderr: expect.stringContaining('Usage') });
});
