import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { skill, skillText } from '../support/skills.ts';
import { fromFiles, serve } from '../vendoring/servers.ts';
import { edit, list, makeRepository, read, stateOf } from '../vendoring/upstream.ts';
import { install, installOk, refused } from './project.ts';

const [FILE, LOCK] = ['skillsite.install.json', 'skillsite.install.lock.json'];
const source = () => makeFolder({ ...skill('pdf'), ...skill('docx') });

test('a local edit or a foreign skill stops it, and other skills are never touched', async () => {
  const library = source();
  const project = makeFolder({
    '.claude/skills/pdf/SKILL.md': 'Mine.',
    '.claude/skills/own/SKILL.md': 'Own.',
  });
  expect(await refused(project, library)).toMatch(/did not install.*\n {2}\.claude\/skills\/pdf\n/);
  await installOk(project, library, '--force');
  writeFiles(project, {
    '.claude/skills/pdf/notes.md': 'Mine.',
    '.claude/skills/docx/__pycache__/a.pyc': 'x',
  });
  expect(await refused(project, '--remove', 'pdf')).toContain('.claude/skills/pdf/notes.md');
  await installOk(project, '--remove', 'docx');
  await installOk(project, '--update', '--force');
  expect(list(project, '.claude/skills')).toEqual(['own', 'pdf']);
  await installOk(project, '--remove', library);
  expect(Object.keys(stateOf(project))).toEqual(['.claude/skills/own/SKILL.md', FILE, LOCK]);
});

test('a link may join two agent folders, and may lead nowhere else', async () => {
  const [library, outside] = [source(), makeFolder()];
  const joined = makeFolder({ '.claude/skills': symlink('../.agents/skills') });
  expect((await installOk(joined, library)).stdout).toContain('into .agents/skills: docx, pdf');
  expect(list(joined, '.claude/skills')).toEqual(['docx', 'pdf']);
  for (const target of [outside, 'src'])
    expect(await refused(makeFolder({ '.claude': symlink(target), 'src/a': 'a' }), library)).toContain(
      'through a link',
    );
  expect(list(outside)).toEqual([]);
});

test('--global installs in the home folder, for the named agents', async () => {
  const [project, HOME] = [makeFolder(), makeFolder()];
  const args = ['install', source(), 'pdf', '--global', '--agent', 'codex,gemini'];
  expect(await skillsite(project, args, { HOME })).toMatchObject({ status: 0 });
  expect(Object.keys(stateOf(HOME))).toEqual([
    '.agents/skills/pdf/SKILL.md',
    '.skillsite-install/.gitignore',
    '.skillsite-install/receipt.json',
    FILE,
    LOCK,
  ]);
  expect(list(project)).toEqual([]);
});

test('plugins, namesakes and names in any script come from a private site, whose login is not saved', async () => {
  const plugins = ['red', 'blue'].map((name) => ({ name, source: `./plugins/${name}` }));
  const { out } = await buildSite(
    {
      '.claude-plugin/marketplace.json': JSON.stringify({ name: 'team', owner: { name: 'Team' }, plugins }),
      'plugins/red/skills/setup/SKILL.md': skillText('setup', { intro: 'Red.' }),
      'plugins/red/skills/翻译/SKILL.md': skillText('翻译'),
      'plugins/blue/skills/setup/SKILL.md': skillText('setup', { intro: 'Blue.' }),
    },
    ['--allow-errors'],
  );
  const { host } = await serve(fromFiles(readFiles(out)), 'me:s3cret');
  const [red, blue] = [makeFolder(), makeFolder()];
  expect(await refused(red, out)).toMatch(/two different skills named "setup", \w+:setup and \w+:setup/);
  await installOk(red, `http://me:s3cret@${host}/`, '--plugin', 'red');
  expect(list(red, '.claude/skills')).toEqual(['setup', '翻译']);
  expect(read(red, '.claude/skills/setup/SKILL.md')).toContain('Red.');
  expect(JSON.stringify(stateOf(red))).not.toContain('s3cret');
  await installOk(blue, out, 'blue:setup');
  expect(read(blue, '.claude/skills/setup/SKILL.md')).toContain('Blue.');
}, 120_000);

test('an edited install file is applied at the locked version, and keeps its comments', async () => {
  const [upstream, project] = [makeRepository({ ...skill('a'), ...skill('b'), ...skill('c') }), makeFolder()];
  await installOk(project, upstream.path, 'a');
  rmSync(join(upstream.path, 'skills/a'), { recursive: true });
  upstream.change(skill('b', { intro: 'Newer.' }));
  edit(project, FILE, '"a"', '"a", "b"');
  edit(project, FILE, '"source"', '// Ours\n"source"');
  expect(await install(project, '--check')).toMatchObject({ status: 1 });
  await installOk(project, upstream.path, 'c');
  expect(list(project, '.claude/skills')).toEqual(['a', 'b', 'c']);
  expect(read(project, '.claude/skills/b/SKILL.md')).not.toContain('Newer.');
  expect(read(project, FILE)).toContain('// Ours');
  expect(await refused(project, '--update')).toContain('skillsite install --remove a');
  upstream.change({ 'retired.json': '{"retired": [{"name": "a", "replacedBy": "a"}]}' });
  expect(await refused(project, '--update')).toContain('loops: a → a');
}, 120_000);
