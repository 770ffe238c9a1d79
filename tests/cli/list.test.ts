import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const folder = makeFolder({
  ...skill('deploy', {
    description: '"Ships <it> & \\"more\\".\\nUse when \\e[2J deploying."',
    frontmatter: 'tags: [ops]\nversion: 1.10',
    intro: 'Then [review](../review/SKILL.md) and [hide](../secret/SKILL.md).',
  }),
  ...skill('review', { description: 'Reviews.', frontmatter: 'disable-model-invocation: true' }),
  ...skill('secret', { description: 'Hides.', frontmatter: 'metadata:\n  internal: true' }),
  'skillsite.config.json': JSON.stringify({ collections: { checks: { include: ['review'] } } }),
});
const list = (...args) => skillsite(folder, ['list', ...args]);
const listed = async (...args) => JSON.parse((await list('--format', 'json', ...args)).stdout);

test('prints one inert line for each skill, and says what it hides', async () => {
  expect(await list()).toEqual({
    status: 0,
    stdout: 'deploy  Ships <it> & "more". Use when \\u001b[2J deploying.\nreview  [user only] Reviews.\n',
    stderr: '2 skills. Add --internal to see 1 internal skill too.\n',
  });
});

test('prints JSON in which an internal skill is not even related', async () => {
  expect(await listed()).toMatchObject({
    version: 1,
    skills: [
      {
        name: 'deploy',
        path: 'skills/deploy',
        layer: 'library',
        tags: ['ops'],
        related: ['review'],
        version: '1.10',
      },
      { name: 'review', related: ['deploy'], userOnly: true },
    ],
  });
});

test.each([
  [['--internal'], ['deploy', 'review', 'secret']],
  [['--tag', 'OPS'], ['deploy']],
  [['--collection', 'checks'], ['review']],
])('%j selects %j', async (args, names) => {
  expect((await listed(...args)).skills.map((entry) => entry.name)).toEqual(names);
});

test('prints the catalog for a prompt, with only what a model is offered', async () => {
  const { stdout } = await skillsite(join(folder, '..'), [
    'list',
    '--library',
    'library',
    '--format',
    'prompt',
  ]);
  expect(stdout).toBe(`<available_skills>
<skill>
<name>
deploy
</name>
<description>
Ships &lt;it&gt; &amp; &quot;more&quot;.
Use when \\u001b[2J deploying.
</description>
<location>
${join(folder, 'skills/deploy/SKILL.md')}
</location>
</skill>
</available_skills>
`);
  const empty = await list('--format', 'prompt', '--collection', 'checks');
  expect(empty.stdout).toBe('<available_skills>\n</available_skills>\n');
});

test('says when the base layer is not vendored', async () => {
  const source = { name: 'theirs', repo: 'example/skills', ref: 'a'.repeat(40), skills: ['other'] };
  const library = makeFolder({ ...skill('one'), 'upstream.json': JSON.stringify({ sources: [source] }) });
  expect(await skillsite(library, ['list'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('vendor sync'),
  });
});

test('says why the skills of a pinned source are missing', async () => {
  const source = { name: 'tools', repo: 'example/skills', ref: '0'.repeat(40), skills: ['base'] };
  const library = makeFolder({ ...skill('own'), 'upstream.json': JSON.stringify({ sources: [source] }) });
  const { status, stderr } = await skillsite(library, ['list']);
  expect(status).toBe(0);
  expect(stderr).toContain('not vendored yet');
});

test('lists the topics of each skill, and the skills of a topic', async () => {
  expect((await listed('--topic', 'Ops')).skills).toMatchObject([
    { name: 'deploy', topics: expect.arrayContaining(['ops']) },
  ]);
  expect(await list('--topic', 'opps')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "ops"?'),
  });
});
