import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { commandPath, commitAll, repositoryRoot, run } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const [, yaml] = /## GitLab[^]*?```yaml\n([^]*?)```/.exec(
  readFileSync(join(repositoryRoot, 'docs/ci.md'), 'utf8'),
);
const script = [
  `skillsite() { "${process.execPath}" "${commandPath}" "$@"; }`,
  ...parse(yaml).skills.script.filter((line) => !line.startsWith('npm install')),
].join('\n');

test("the documented job always writes a report, and fails only on the merge request's own faults", async () => {
  const cwd = makeFolder(skill('a'));
  const fork = commitAll(cwd);
  const target = commitAll(writeFiles(cwd, skill('theirs', { body: '' })));
  const job = (env) => run('sh', ['-ec', script], { cwd, env });
  expect((await job({})).status).toBe(0);
  expect(readFileSync(join(cwd, 'quality.json'), 'utf8')).toContain('skills/theirs/SKILL.md');

  const merged = { CI_MERGE_REQUEST_DIFF_BASE_SHA: fork, CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target };
  expect((await job(merged)).status).toBe(0);
  writeFiles(cwd, skill('ours', { body: '' }));
  expect(await job(merged)).toMatchObject({ status: 1, stdout: expect.stringContaining('skills/ours') });
});
