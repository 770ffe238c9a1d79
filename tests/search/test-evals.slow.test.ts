import { expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const garden = {
  ...skill('prune', { description: 'Cuts back roses.' }),
  ...skill('feed', { description: 'Gives compost to a hedge.' }),
};

test('a miss on an eval is reported, and only one in a trigger file fails the run', async () => {
  const folder = makeFolder({
    ...garden,
    'skills/prune/evals/evals.json': '{"evals": [{"prompt": "trim my hedge"}, {"task": "x"}]}',
  });
  const noted = await skillsite(folder, ['test']);
  expect(noted.stdout).toMatch(
    /^note prune should answer "trim my hedge"\n {2}From skills\/prune\/evals\/evals.json/,
  );
  expect(noted.stdout).toContain('prune loses 1 request to feed, by "hedge"');
  expect(noted.stderr).toContain('evals.json:1:41 This entry has no "prompt"');
  expect(noted.status).toBe(0);

  writeFiles(folder, {
    'skills/prune/triggers.json': '[{"query": "trim my hedge", "should_trigger": true}]',
  });
  expect((await skillsite(folder, ['test'])).status).toBe(1);
  writeFiles(folder, { 'skills/prune/triggers.json': '[{"query": "roses", "should_trigger": 1}]' });
  expect((await skillsite(folder, ['test'])).status).toBe(2);
});

test('--since fails on what a change broke, and not on what already missed', async () => {
  const folder = makeFolder(garden);
  git(folder, 'init', '--quiet');
  commitAll(folder);
  const tests = [{ skill: 'prune', should: ['cut the roses', 'sharpen shears', 'oil a saw'] }];
  writeFiles(folder, {
    'skillsite.tests.json': JSON.stringify({ version: 1, tests, none: ['book a flight'] }),
    ...skill('prune', { description: 'Cuts back roses with shears.' }),
  });
  const adopted = await skillsite(folder, ['test', '--since', 'HEAD']);
  expect(adopted.stdout).toMatch(/^fixed prune should answer "sharpen shears"[^]*1 fixed, 0 broken/);
  expect(adopted.status).toBe(0);

  writeFiles(folder, skill('cut-roses', { description: 'Cuts roses for a vase.' }));
  const { status, stdout } = await skillsite(folder, ['test', '--since', 'HEAD', '--format', 'json']);
  const { summary, results, competing } = JSON.parse(stdout);
  expect(results.map(({ change }) => change)).toEqual(['broken', 'fixed', null, null]);
  expect(summary).toMatchObject({ missed: 2, failed: 1, fixed: 1, broken: 1 });
  expect(competing).toMatchObject([{ skill: 'prune', rival: 'cut-roses', requests: 1 }]);
  expect(status).toBe(1);
});
