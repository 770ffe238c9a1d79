import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';
import { config, skill } from '../support/skills.ts';
import { fromFiles, serve } from './servers.ts';
import { edit, list, read, stateOf, vendored, vendorOk } from './upstream.ts';

test("a second library vendors from the first one's site, which shows no login and needs a sound base layer", async () => {
  const { library: first } = await vendored(undefined, skill('own'));
  for (const file of ['upstream.json', 'upstream.lock.json'])
    edit(
      first,
      file,
      /"\/.*\/acme"/,
      `"http://${file === 'upstream.json' ? 'alice:s3cret@' : ''}127.0.0.1/acme"`,
    );
  const out = join(makeFolder(), 'site');
  const build = () => skillsite(first, ['build', '--base', '/team/', '--out', out]);
  expect(await build()).toMatchObject({ status: 0 });
  const site = Object.fromEntries(
    Object.entries(readFiles(out)).map(([path, bytes]) => [`team/${path}`, bytes]),
  );
  expect(Object.keys(site).filter((path) => site[path].includes('s3cret'))).toEqual([]);

  const second = makeFolder();
  await vendorOk(second, 'add', `${(await serve(fromFiles(site))).url}/team/`, '--name', 'first');
  expect(stateOf(join(second, 'upstream/first/own'))).toEqual(stateOf(join(first, 'skills/own')));
  expect(stateOf(join(second, 'upstream/first/pdf'))).toMatchObject(
    stateOf(join(first, 'upstream/acme/pdf')),
  );
  await vendorOk(second, 'verify', '--remote');

  edit(first, 'upstream/acme/pdf/SKILL.md', 'Never', 'Always');
  const { status, stdout, stderr } = await build();
  expect(status).toBe(1);
  expect(stdout + stderr).toContain('upstream/acme/pdf/SKILL.md was edited');
});

test('an update from a site follows its retired names, and reports those rather than a guess', async () => {
  let site = {};
  async function publish(files) {
    const out = join(makeFolder(), 'site');
    expect((await skillsite(makeFolder(files), ['build', '--preset', 'spec', '--out', out])).status).toBe(0);
    site = readFiles(out);
  }
  await publish({ ...skill('ship'), ...skill('fax') });
  const { url } = await serve((...args) => fromFiles(site)(...args));
  const [library, project] = [makeFolder(), makeFolder()];
  await vendorOk(library, 'add', url, '--name', 'first');
  await skillsite(project, ['install', url]);

  await publish({
    ...skill('deploy', { description: 'Quite another text.', body: 'Nothing is as it was.' }),
    ...skill('mail'),
    ...config({ retired: { ship: { replacedBy: 'deploy' }, fax: {} } }),
  });
  for (const { stdout } of [
    await skillsite(library, ['vendor', 'update']),
    await skillsite(project, ['install', '--update']),
  ]) {
    expect(stdout).toContain('deploy: renamed from ship');
    expect(stdout).toContain('fax: removed');
  }
  expect(list(library, 'upstream/first')).toEqual(['deploy']);
  expect(read(project, '.claude/skills/deploy/SKILL.md')).toContain('Nothing is as it was.');
});
