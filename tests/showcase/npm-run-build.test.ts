import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { readFiles } from '../support/folders.ts';
import { copyRepository } from '../support/repository.ts';

test('npm run build writes the site, and refuses a skill that lost its guardrails', async () => {
  const repository = copyRepository();
  const site = join(repository, '_site');
  const build = async () => {
    const { status, stdout, stderr } = await run('npm', ['run', 'build'], { cwd: repository });
    return { status, output: stdout + stderr };
  };

  const passed = await build();
  expect(passed.status, passed.output).toBe(0);
  expect(passed.output).toContain('npm run preview');
  const pages = ['skills/write-skill', 'skills/write-commit-message', 'collections/authors'];
  expect(pages.filter((page) => !existsSync(join(site, page, 'index.html')))).toEqual([]);
  expect(existsSync(join(site, 'logo.svg'))).toBe(true);
  const goodSite = Object.keys(readFiles(site));

  const file = join(repository, 'skills/write-skill/SKILL.md');
  writeFileSync(file, readFileSync(file, 'utf8').replace('## Guardrails\n', ''));
  const failed = await build();
  expect(failed.status).toBe(1);
  expect(failed.output).toContain('skills/write-skill/SKILL.md');
  expect(failed.output).toMatch(/Add .*## Guardrails/);
  expect(Object.keys(readFiles(site))).toEqual(goodSite);
}, 400_000);
