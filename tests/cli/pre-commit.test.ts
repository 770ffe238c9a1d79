import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, repositoryRoot, run } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { copyRepository } from '../support/repository.ts';
import { skill } from '../support/skills.ts';

const preCommit = process.env.SKILLSITE_PRE_COMMIT ?? 'pre-commit';

test(
  "the pre-commit framework installs the manual's hook, which stops a commit that breaks a skill",
  { timeout: 900_000 },
  async () => {
    const source = copyRepository();
    const [, example] = /## Before a commit[^]*?```yaml\n([^]*?)```/.exec(
      readFileSync(join(repositoryRoot, 'docs/ci.md'), 'utf8'),
    );
    const config = example.replace(/https:\S+/, source).replace('<commit>', git(source, 'rev-parse', 'HEAD'));
    const cwd = makeFolder({
      // Without this, pre-commit may download a Node of its own.
      '.pre-commit-config.yaml': `default_language_version:\n  node: system\n${config}`,
      ...skill('old', { intro: '[x](gone.md)' }),
      ...skill('ship'),
      ...skill('user', { intro: '[ship](../ship/SKILL.md)' }),
    });
    commitAll(cwd);
    const options = {
      cwd,
      env: { PRE_COMMIT_HOME: makeFolder(), npm_config_prefer_offline: 'true', npm_config_audit: 'false' },
    };
    const commit = () => run('git', ['commit', '--all', '--message', 'Change'], options);
    const installed = await run(preCommit, ['install', '--install-hooks'], options);
    expect(installed.status, installed.stdout + installed.stderr).toBe(0);

    writeFiles(cwd, { ...skill('ship', { intro: 'More.' }), 'notes.txt': '' });
    git(cwd, 'add', 'notes.txt');
    expect(await commit()).toMatchObject({ status: 0, stderr: expect.stringContaining('Passed') });

    expect(await run(preCommit, ['run', '--all-files'], options)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('skills/old/SKILL.md'),
    });

    git(cwd, 'rm', '-r', 'skills/ship');
    expect(await commit()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('skills/user/SKILL.md'),
    });
  },
);
