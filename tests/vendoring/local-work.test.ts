import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git } from '../support/command.ts';
import { writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { edit, read, refused, someSkills, vendored, vendorOk } from './upstream.ts';

const PDF = 'upstream/acme/pdf';
const SCRIPT = `${PDF}/scripts/fill.sh`;
const remove = (folder, path) => rmSync(join(folder, path), { recursive: true });
const has = (folder, path) => existsSync(join(folder, path));

describe('a deletion is an edit', () => {
  test.each([SCRIPT, PDF, 'upstream/acme/LICENSE'])('update puts %s back only with --force', async (path) => {
    const { upstream, library } = await vendored();
    remove(library, path);
    upstream.change(skill('docx', { intro: 'Unrelated.' }));
    await vendorOk(library, 'update');
    expect(has(library, path)).toBe(false);

    upstream.change({ ...skill('pdf', { intro: 'Newer.' }), LICENSE: 'MIT License\n\nReworded.\n' });
    expect(await refused(library, ['update'])).toMatch(new RegExp(`${path}\\S* \\(deleted\\)`));
    expect((await vendorOk(library, 'update', '--force')).stderr).toContain('(deleted)');
    expect(has(library, path)).toBe(true);
  });

  test('a patch keeps it, and a deleted patch stops an update too', async () => {
    const { upstream, library } = await vendored();
    remove(library, SCRIPT);
    await vendorOk(library, 'patch', 'pdf');
    upstream.change(skill('pdf', { intro: 'Newer.' }));
    await vendorOk(library, 'update');
    expect(has(library, SCRIPT)).toBe(false);

    commitAll(library);
    remove(library, `${PDF}.patch`);
    upstream.change(skill('pdf', { intro: 'Newest.' }));
    expect(await refused(library, ['update'])).toContain('pdf.patch (deleted)');
  });

  test('nothing is lost when upstream deletes the same file, and add restores only a skill that it names', async () => {
    const { upstream, library } = await vendored();
    remove(library, SCRIPT);
    remove(upstream.path, 'skills/pdf/scripts');
    upstream.change();
    await vendorOk(library, 'update');

    remove(library, PDF);
    await vendorOk(library, 'add', upstream.path, 'docx');
    expect(has(library, PDF)).toBe(false);
    await vendorOk(library, 'add', upstream.path, 'pdf');
    await vendorOk(library, 'verify');
  });
});

describe('a patch holds nothing private', () => {
  test('neither new files nor edits, when git ignores them or they are never published', async () => {
    const shipped = { 'skills/pdf/settings.json': '{}\n', 'skills/pdf/.env.local': 'KEY=\n' };
    const { library } = await vendored(
      { ...someSkills, ...shipped },
      { '.gitignore': 'settings.json\ncache/\n*.log\n' },
    );
    commitAll(library);
    const secrets = [
      'settings.json',
      '.env.local',
      '.env',
      'cache/a/token',
      '.SKILL.md.swp',
      'SKILL.md~',
      '#SKILL.md#',
    ];
    writeFiles(library, Object.fromEntries(secrets.map((path) => [`${PDF}/${path}`, 'SECRET\n'])));
    writeFiles(library, { [`${PDF}/sample.log`]: 'Tracked\n', [`${PDF}/.env.example`]: 'Example\n' });
    git(library, 'add', '--force', `${PDF}/sample.log`);

    const { stdout, stderr } = await vendorOk(library, 'patch', 'pdf');
    expect(stdout).toContain('your changes to .env.example, sample.log in');
    expect(read(library, `${PDF}.patch`)).not.toContain('SECRET');
    for (const path of secrets) {
      expect(stderr).toContain(`leaves out ${PDF}/${path},`);
      expect(read(library, `${PDF}/${path}`)).toBe('SECRET\n');
    }
  });

  test('but it holds edits where git ignores all of upstream/', async () => {
    const { library } = await vendored(someSkills, { '.gitignore': 'upstream/\n' });
    commitAll(library);
    edit(library, `${PDF}/SKILL.md`, 'the request.', 'it twice.');
    await vendorOk(library, 'patch', 'pdf');
    expect(read(library, `${PDF}.patch`)).toContain('it twice.');
  });
});
