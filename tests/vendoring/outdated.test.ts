import { rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { newerTags } from '../../src/sources/pin/newer-tags.ts';
import { commandPath, commitAll, git, run, skillsite } from '../support/command.ts';
import { executable, makeFolder } from '../support/folders.ts';
import { config, skill } from '../support/skills.ts';
import { edit, list, makeRepository, read, readJson, vendor, vendored, vendorOk } from './upstream.ts';

test.each([
  ['v4.0.0', ['v10.0.0', '4.1.0', 'v4.0.1']],
  ['v10.1.0-rc.2', ['v10.1.0-rc.10']],
  ['docs-v1', ['docs-v2']],
  ['stable', undefined],
])('the tags after %s', (current, expected) => {
  const tags = ['v3.9', 'v4.0.0', 'v4.0.1', '4.1.0', 'v10.0.0', 'v10.1.0-rc.10', 'docs-v2', 'stable'];
  expect(newerTags(current, tags)).toEqual(expected);
});

test("a newer tag is reported, and init's workflow opens the update as a pull request though a source is gone", async () => {
  const [upstream, library, temp, origin] = [makeRepository(), makeFolder(), makeFolder(), makeFolder()];
  git(upstream.path, 'tag', 'v1.0.0');
  await vendorOk(library, 'add', upstream.path, '--ref', 'v1.0.0');
  const gone = makeRepository(skill('fax'), 'gone');
  await vendorOk(library, 'add', gone.path);
  await vendorOk(library, 'outdated');
  upstream.change(skill('pdf', { description: 'Reads forms. Use when a form arrives.' }));
  git(upstream.path, 'tag', '--annotate', '--message', 'Two', 'v2.0.0');
  expect(await vendor(library, 'outdated')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('--ref v2.0.0'),
  });

  commitAll(library);
  await skillsite(library, ['init', '--vendor-updates']);
  const path = '.github/workflows/skills-update.yml';
  expect(await run('actionlint', [path], { cwd: library })).toMatchObject({ status: 0 });
  commitAll(library);
  git(origin, 'init', '--bare');
  git(library, 'remote', 'add', 'origin', origin);
  const bin = makeFolder({
    skillsite: executable(`#!/bin/sh\nexec "${process.execPath}" "${commandPath}" "$@"\n`),
    gh: executable('#!/bin/sh\necho "$@" >> "$RUNNER_TEMP/gh.log"\n'),
  });
  const workflow = parse(read(library, path));
  const runner = { RUNNER_TEMP: temp, GITHUB_REF_NAME: 'main', GITHUB_STEP_SUMMARY: join(temp, 'summary') };
  const env = { ...workflow.env, ...runner, PATH: bin + delimiter + process.env.PATH };
  rmSync(gone.path, { recursive: true });
  const statuses = [];
  for (const step of workflow.jobs.update.steps.slice(-3))
    statuses.push((await run('bash', ['-ec', step.run], { cwd: library, env })).status);
  expect(statuses).toEqual([0, 0, 1]);
  expect(read(temp, 'gh.log')).toMatch(/pr create --head skillsite\/vendor-update .*body\.md/);
  expect(read(temp, 'body.md')).toMatch(/^## gone was not updated[^]*git cannot fetch[^]*Reads forms\./);
  expect(git(origin, 'show', 'skillsite/vendor-update:upstream.json')).toContain('"track": "v2.0.0"');

  const { status, stdout } = await vendor(library, 'outdated', '--format', 'json');
  expect([status, JSON.parse(stdout).sources]).toMatchObject([
    2,
    [{ status: 'current' }, { status: 'failed' }],
  ]);
}, 120_000);

test('update follows a rename with its patch, removes what is retired, and takes a short hash', async () => {
  const { upstream, library } = await vendored({ ...skill('ship'), ...skill('fax') });
  edit(library, 'upstream/acme/ship/SKILL.md', 'Never skip', 'Never ever skip');
  await vendorOk(library, 'patch', 'ship');
  rmSync(join(upstream.path, 'skills'), { recursive: true });
  const commit = upstream.change({
    ...skill('deploy'),
    ...config({ retired: { ship: { replacedBy: 'deploy' }, fax: {} } }),
  });
  upstream.change();
  await vendorOk(library, 'update', '--ref', commit.slice(0, 12));
  expect(list(library, 'upstream/acme')).toEqual(['deploy', 'deploy.patch']);
  expect(read(library, 'upstream/acme/deploy/SKILL.md')).toMatch(/name: deploy[^]*Never ever skip/);
  const [source] = readJson(library, 'upstream.json').sources;
  expect([source.ref, source.track, source.skills]).toEqual([commit, undefined, ['deploy']]);
  await vendorOk(library, 'verify');
}, 120_000);

test('add names the skills that the source itself vendors, which it leaves out', async () => {
  const { library } = await vendored(undefined, skill('own'));
  commitAll(library);
  const { stderr } = await vendorOk(makeFolder(), 'add', library);
  expect(stderr).toMatch(/those are left out:\n {2}docx, from .*\n {2}pdf, from/);
});
