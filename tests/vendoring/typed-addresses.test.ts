import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { fromFiles, serve, tarGz } from './servers.ts';
import { gitSetting, makeRepository, readJson, refused, someSkills, vendorOk } from './upstream.ts';

test.each([
  ['tree/main', 'acme/skills --ref main`'],
  ['tree/v2.1/skills/pdf/', 'acme/skills --ref v2.1 --path skills/pdf`'],
  ['blob/main/skills/pdf/SKILL.md?plain=1', 'acme/skills --ref main --path skills/pdf`'],
  ['blob/main/SKILL.md', 'acme/skills --ref main`'],
])('the GitHub page %s gets the command to run', async (page, command) => {
  const address = `https://github.com/acme/skills/${page}`;
  expect(await refused(makeFolder(), ['add', address, '--offline'])).toContain(command);
});

test('a local archive is not taken for a broken repository', async () => {
  const library = makeFolder({ 'skills.tar.gz': tarGz(someSkills) });
  expect(await refused(library, ['add', './skills.tar.gz'])).toContain('is a local archive');
});

test('owner/name and its URL are one source', async () => {
  const library = makeFolder();
  const url = 'https://github.com/acme/skills.git';
  const env = gitSetting(`url.${makeRepository().path}.insteadOf`, url);
  await skillsite(library, ['vendor', 'add', 'acme/skills', 'pdf', '--offline'], env);
  await skillsite(library, ['vendor', 'add', url, 'docx', '--offline'], env);
  expect(readJson(library, 'upstream.json').sources).toMatchObject([{ skills: ['pdf', 'docx'] }]);
});

test('a mistyped skill is not one to remove', async () => {
  const message = await refused(makeFolder(), ['add', makeRepository().path, 'docs']);
  expect(message).toContain('Did you mean "docx"?');
  expect(message).not.toContain('vendor remove');
});

test("the advice for a download's login is not about git", async () => {
  const server = await serve(fromFiles({ 'acme.tgz': tarGz(someSkills) }));
  const address = `${server.url.replace('//', '//ann:secret@')}/acme.tgz`;
  const { stderr } = await vendorOk(makeFolder(), 'add', address);
  expect(stderr).toContain('write it into "url"');
});
