import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

test.each(['writing-skills', 'ci', 'reviewing'])('the commands that open docs/%s.md pass', async (name) => {
  const [, script] = /```sh\n([^]*?)\n```/.exec(
    readFileSync(join(repositoryRoot, `docs/${name}.md`), 'utf8'),
  );
  const library = makeFolder(skill('deploy'));
  git(library, 'update-ref', 'refs/remotes/origin/main', commitAll(library));
  for (const line of script.split('\n')) {
    const { status, stdout, stderr } = await skillsite(
      library,
      line.replace(/ *#.*/, '').split(' ').slice(1),
    );
    expect(status, line + stdout + stderr).toBe(0);
  }
});
