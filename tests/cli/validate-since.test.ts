import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const old = skill('old', { intro: '[x](gone.md) [y](../ship-it/SKILL.md#done)' });
const shipIt = (options) => skill('ship-it', { frontmatter: 'version: 1.2.0', ...options });

/** A library with an old fault, in a subfolder, on a branch that has just left main. */
function branch(more) {
  const top = makeFolder();
  const folder = writeFiles(join(top, 'team'), {
    ...old,
    ...shipIt(),
    ...skill('other', { intro: 'See `ship-it`.' }),
    ...more,
  });
  commitAll(top);
  git(top, 'switch', '--quiet', '--create', 'topic');
  return { top, folder };
}

async function since(folder, ref = 'main') {
  const { status, stdout } = await skillsite(folder, ['validate', '--since', ref, '--format', 'json']);
  const { summary, diagnostics } = JSON.parse(stdout);
  return { status, skills: summary.skills, found: diagnostics.map(({ skill, rule }) => `${skill} ${rule}`) };
}

test('--strict fails on a warning that is new, and not on an old one in a skill that changed', async () => {
  const warned = (intro) => skill('warned', { frontmatter: 'allowed-tools: Bash', intro });
  const { folder } = branch({
    ...warned(''),
    'skillsite.config.json': '{"preset":"spec","rules":{"bash-unrestricted":"warning"}}',
  });
  const strictly = () => skillsite(folder, ['validate', '--since', 'main', '--strict']);
  writeFiles(folder, warned('More.'));
  expect(await strictly()).toMatchObject({ status: 0, stdout: expect.stringContaining('bash-unrestricted') });
  writeFiles(folder, warned('[More](gone.md).'));
  expect((await strictly()).status).toBe(1);
});

test('old faults pass, even as the gate is adopted and line ends are converted', async () => {
  const { folder } = branch();
  const entry = 'skills/old/SKILL.md';
  writeFiles(folder, {
    'skillsite.config.json': '{"skeleton":{"sections":["Examples"]}}',
    [entry]: readFileSync(join(folder, entry), 'utf8').replaceAll('\n', '\r\n'),
  });
  expect(await since(folder)).toEqual({ status: 0, skills: 0, found: [] });
});

test('a changed or new skill answers for all its faults, committed or not', async () => {
  const { folder } = branch();
  writeFiles(folder, {
    'skills/old/README.md': 'Notes.',
    ...skill('fresh', { frontmatter: 'effort: huge' }),
  });
  expect(await since(folder)).toEqual({
    status: 1,
    skills: 2,
    found: ['fresh harness-key-wrong-type', 'old link-broken'],
  });
});

test('a rename reports what it broke in untouched skills, and not their old faults', async () => {
  const { folder } = branch();
  renameSync(join(folder, 'skills/ship-it'), join(folder, 'skills/release'));
  writeFiles(folder, skill('release'));
  expect(await since(folder)).toEqual({
    status: 1,
    skills: 3,
    found: ['old link-broken', 'other removed-skill-named', 'release retired-entry-missing'],
  });
});

test('a renamed heading reports the link to it', async () => {
  const { folder } = branch();
  const [[path, text]] = Object.entries(shipIt({ frontmatter: 'version: 1.3.0' }));
  writeFiles(folder, { [path]: text.replace('## Done', '## Done when') });
  expect((await since(folder)).found).toEqual(['old anchor-missing']);
});

test.each([
  [{ 'skills/ship-it/.keep': 'b' }, ['ship-it version-unchanged']],
  [shipIt({ frontmatter: 'version: 1.1.9' }), ['ship-it version-unchanged']],
  [shipIt({ frontmatter: 'version: 1.10.0' }), []],
])('a change needs a higher version: %#', async (files, found) => {
  const { folder } = branch({ 'skills/ship-it/.keep': 'a' });
  writeFiles(folder, files);
  expect((await since(folder)).found).toEqual(found);
});

test("what main has gained since is not this branch's change", async () => {
  const { top, folder } = branch();
  git(top, 'switch', '--quiet', 'main');
  writeFiles(folder, skill('old'));
  commitAll(top);
  git(top, 'switch', '--quiet', 'topic');
  expect(await since(folder)).toEqual({ status: 0, skills: 0, found: [] });
});

test('a change can fix a config or manifest that could not be read', async () => {
  const { folder } = branch({ 'skillsite.config.json': '{', 'upstream.json': '{' });
  writeFiles(folder, { 'skillsite.config.json': '{}' });
  rmSync(join(folder, 'upstream.json'));
  expect((await since(folder)).status).toBe(0);
});

test('a library that is new since the ref is checked whole', async () => {
  const { top } = branch();
  expect((await since(writeFiles(join(top, 'second'), skill('a', { intro: '[x](b.md)' })))).found).toEqual([
    'a link-broken',
  ]);
});

test('a missing ref, a shallow clone and a plain folder each get the cure', async () => {
  const { top, folder } = branch();
  commitAll(top, 'More');
  const clone = (...flags) => {
    const copy = makeFolder();
    git(copy, 'clone', '--quiet', '--depth=1', ...flags, `file://${top}`, '.');
    return join(copy, 'team');
  };
  for (const [place, ref, cure] of [
    [folder, 'nope', 'git fetch'],
    [clone(), 'origin/main', 'fetch-depth: 0'],
    [clone('--no-single-branch'), 'origin/main', 'fetch-depth: 0'],
    [makeFolder(old), 'main', 'in a clone'],
  ]) {
    expect(await skillsite(place, ['validate', '--since', ref])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cure),
    });
  }
});

test.each([['--depth=1'], ['--single-branch']])('the cure for a clone made with %s works', async (flag) => {
  const { top } = branch();
  commitAll(top, 'More');
  const copy = makeFolder();
  git(copy, 'clone', '--quiet', flag, `file://${top}`, '.');
  const check = () => skillsite(join(copy, 'team'), ['validate', '--since', 'origin/main']);
  const [, cure] = /`git (fetch[^`]*)`/.exec((await check()).stderr);
  git(copy, ...cure.replaceAll('"', '').split(' '));
  expect((await check()).stdout).toContain('checked');
});
