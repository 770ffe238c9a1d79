import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { argumentsOf, commitAll, git, repositoryRoot, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { startServer } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const textOf = (page) => readFileSync(join(repositoryRoot, page), 'utf8');
const blocksIn = (page, language) =>
  Array.from(
    textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms')),
    ([, text]) => text,
  );

/** Runs the block of the page that has this command. Gives the server that it ends with, if any. */
async function follow(page, command, library) {
  const script = blocksIn(page, 'sh').find((text) => text.includes(`skillsite ${command}`));
  for (const line of script.trim().split('\n')) {
    const args = argumentsOf(line);
    if (args[0] === 'dev' || args[0] === 'preview') {
      const server = await startServer(library, args);
      onTestFinished(server.stop);
      return server;
    }
    expect(await skillsite(library, args), line).toMatchObject({ status: 0 });
  }
}

describe.each(['README.md', 'docs/getting-started.md'])('%s', (page) => {
  test('leads from an empty folder to the page of a new skill', async () => {
    const { url } = await follow(page, 'new', makeFolder());
    expect(await (await fetch(new URL('skills/rotate-api-keys/', url))).text()).toContain('Guardrails');
  });

  test('builds skills that have no skeleton, and keeps the site out of git', async () => {
    const library = makeFolder(skill('deploy', { body: 'Ship it.' }));
    commitAll(library);
    await follow(page, 'validate', library);
    expect(readFileSync(join(library, '_site/skills/deploy/index.html'), 'utf8')).toContain('Ship it.');
    expect(git(library, 'status', '--porcelain')).not.toContain('_site');
  });
});

test.each([
  ['docs/writing-skills.md', 'new'],
  ['docs/ci.md', 'validate'],
  ['docs/reviewing.md', 'inspect'],
  ['docs/search.md', 'search'],
])('each command that %s opens with passes', async (page, command) => {
  const library = makeFolder({
    ...skill('deploy', { frontmatter: 'category: Testing', intro: 'Run `make ship`.' }),
    'skillsite.tests.json': JSON.stringify({
      version: 1,
      tests: [{ skill: 'deploy', should: ['deploy it'] }],
    }),
  });
  git(library, 'update-ref', 'refs/remotes/origin/main', commitAll(library));
  await follow(page, command, library);
});

test("the README's skill has no finding", async () => {
  const library = makeFolder({ 'skills/rotate-api-keys/SKILL.md': blocksIn('README.md', 'markdown')[0] });
  expect(await skillsite(library, ['validate', '--strict'])).toMatchObject({ status: 0 });
});

test("the README's vendor command writes the manifest that it shows", async () => {
  const source = makeFolder(skill('pdf'));
  const commit = commitAll(source);
  const library = makeFolder(skill('deploy'));
  const [, command] = /`npx skillsite (vendor add .*?)`/.exec(textOf('README.md'));
  const env = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.${source}.insteadOf`,
    GIT_CONFIG_VALUE_0: 'https://github.com/acme/skills.git',
  };
  expect(await skillsite(library, command.split(' '), env)).toMatchObject({ status: 0 });
  expect(JSON.parse(readFileSync(join(library, 'upstream.json'), 'utf8'))).toEqual(
    JSON.parse(blocksIn('README.md', 'json')[0].replace('<commit>', commit)),
  );
});
