import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { installOk, refused } from '../installing/project.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { edit, list, read, stateOf } from '../vendoring/upstream.ts';

/** A folder in which 0.2.0 installed skills. Their source, which lies beside it, has moved on since. */
function stored(name) {
  const cwd = makeFolder();
  const file = fileURLToPath(new URL('0.2.0/install.tar.gz', import.meta.url));
  extract({ file, cwd, sync: true, preserveOwner: false });
  return join(cwd, name);
}

test('an install with no receipt verifies, keeps its files as they are, updates and is removed', async () => {
  const project = stored('project');
  const before = stateOf(project);
  await installOk(project, '--check');
  edit(project, '.cursor/skills/deploy/SKILL.md', 'Never', 'Always');
  expect(await refused(project, '--update')).toContain('.cursor/skills/deploy/SKILL.md');
  edit(project, '.cursor/skills/deploy/SKILL.md', 'Always', 'Never');
  await installOk(project);
  expect(stateOf(project)).toMatchObject(before);
  await installOk(project, '--update');
  expect(read(project, '.cursor/skills/deploy/SKILL.md')).toContain('Second version.');
  await installOk(project, '--remove', 'notes');
  expect(list(project, '.claude/skills')).toEqual(['deploy']);
});

test('its lock restores the same files, even one that is no longer published', async () => {
  const project = stored('project');
  const before = stateOf(project);
  for (const top of ['.claude', '.agents', '.cursor']) rmSync(join(project, top), { recursive: true });
  await installOk(project);
  expect(before).toHaveProperty(['.claude/skills/notes/.npmrc']);
  expect(stateOf(project)).toMatchObject(before);
});

test('it takes a pulled lock without --force', async () => {
  const [project, teammate] = [stored('project'), stored('project')];
  commitAll(project);
  await installOk(teammate, '--update');
  cpSync(join(teammate, 'skillsite.install.lock.json'), join(project, 'skillsite.install.lock.json'));
  commitAll(project);
  await installOk(project);
  expect(read(project, '.agents/skills/deploy/SKILL.md')).toContain('Second version.');
  await installOk(project, '--check');
});

test('a skill that was installed from its own folder is not removed', async () => {
  const project = stored('author');
  await installOk(project, '--remove', 'own', '--force');
  expect(list(project, '.agents/skills/own')).toEqual(['SKILL.md']);
  expect(existsSync(join(project, '.claude/skills/own'))).toBe(false);
});

test("a global install moves to the folder that an agent's setting names", async () => {
  const HOME = stored('home');
  const run = async (env) =>
    expect(await skillsite(HOME, ['install', '--global', '--update'], { HOME, ...env })).toMatchObject({
      status: 0,
    });
  await run({ CLAUDE_CONFIG_DIR: join(HOME, 'work') });
  expect(read(HOME, 'work/skills/deploy/SKILL.md')).toContain('Second version.');
  await run({});
  expect(read(HOME, '.claude/skills/deploy/SKILL.md')).toContain('Second version.');
  expect(list(HOME, 'work/skills')).toEqual(['deploy', 'notes']);
});
