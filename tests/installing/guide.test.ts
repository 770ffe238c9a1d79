import { expect, test } from 'vitest';
import { git, repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { config, skill } from '../support/skills.ts';
import { gitSetting, list, makeRepository, read, readJson } from '../vendoring/upstream.ts';

/** A project in which `acme/skills` on GitHub stands for a local repository. */
function projectBeside(files) {
  const upstream = makeRepository(files, 'skills.git');
  const project = makeFolder();
  const rewrite = gitSetting(
    `url.${upstream.path.replace(/skills\.git$/, '')}.insteadOf`,
    'https://github.com/acme/',
  );
  async function run(line) {
    const { status, stdout, stderr } = await skillsite(project, line.split(/ +/), {
      ...rewrite,
      HOME: makeFolder(),
    });
    expect(status, `${line}\n${stderr}`).toBe(0);
    return stdout;
  }
  return { upstream, project, run };
}

test("the guide's first commands run as they are written", async () => {
  const { run } = projectBeside({
    ...skill('css'),
    ...config({ collections: { web: { include: ['css'] } } }),
  });
  const [, block] = /```sh\n(.*?)```/s.exec(read(repositoryRoot, 'docs/installing.md'));
  let output;
  for (const [, line] of block.matchAll(/^skillsite (.*?) *(#|$)/gm)) output = await run(line);
  expect(output).toMatch(/by skillsite from acme\/skills.*\n {2}css\n/);
});

test('the page of a skill, on a branch with a slash in its name, installs and removes that skill', async () => {
  const { upstream, project, run } = projectBeside({ ...skill('pdf'), ...skill('docx') });
  git(upstream.path, 'switch', '--quiet', '--create', 'fix/login');
  upstream.change(skill('pdf', { intro: 'Mended.' }));
  git(upstream.path, 'switch', '--quiet', 'main');
  const page = 'https://github.com/acme/skills/blob/fix/login/skills/pdf/SKILL.md';
  await run(`install ${page}`);
  expect(readJson(project, 'skillsite.install.json').sources).toMatchObject([
    { ref: 'fix/login', path: 'skills/pdf' },
  ]);
  expect(list(project, '.claude/skills')).toEqual(['pdf']);
  expect(read(project, '.claude/skills/pdf/SKILL.md')).toContain('Mended.');
  await run(`install --remove ${page}`);
  expect(list(project)).toEqual(['skillsite.install.json', 'skillsite.install.lock.json']);
});
