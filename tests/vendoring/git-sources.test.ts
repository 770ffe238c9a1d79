import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, skillsite } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import {
  edit,
  gitSetting,
  list,
  makeRepository,
  manifest,
  read,
  readJson,
  refused,
  someSkills,
  stateOf,
  vendor,
  vendored,
  vendorOk,
} from './upstream.ts';

const sourceIn = (library) => readJson(library, 'upstream.json').sources[0];

describe('vendor add', () => {
  test('pins the commit, and copies bytes, modes and the licence whatever git would convert', async () => {
    const upstream = makeRepository({
      ...someSkills,
      '.gitattributes': '*.md text eol=crlf\nhidden.txt export-ignore\nstamp.txt export-subst\n',
      'skills/pdf/hidden.txt': 'kept\n',
      'skills/pdf/stamp.txt': '$Format:%H$\n',
      'skills/pdf/run.bat': 'one\r\ntwo\n',
      'skills/pdf/.hidden/a b#%技能.txt': '',
    });
    const library = makeFolder();
    const { stdout } = await skillsite(
      library,
      ['vendor', 'add', upstream.path, 'pdf'],
      gitSetting('core.autocrlf', 'true'),
    );

    expect(stdout).toContain('Vendored 1 skill from acme');
    expect(stateOf(join(library, 'upstream/acme/pdf'))).toEqual(stateOf(join(upstream.path, 'skills/pdf')));
    expect(list(library)).toEqual(['upstream', 'upstream.json', 'upstream.lock.json']);
    expect(list(library, 'upstream/acme')).toEqual(['LICENSE', 'pdf']);
    expect(sourceIn(library)).toEqual({
      name: 'acme',
      repo: upstream.path,
      ref: upstream.commit,
      license: 'MIT',
      skills: ['pdf'],
    });
  });

  test('resolves a branch, an annotated tag or a full commit, and remembers a name to follow', async () => {
    const upstream = makeRepository();
    git(upstream.path, 'tag', '--annotate', '--message=One', 'v1');
    git(upstream.path, 'branch', 'stable');
    upstream.change(skill('later'));
    for (const [ref, track] of [
      ['v1', 'v1'],
      ['stable', 'stable'],
      [upstream.commit, undefined],
    ]) {
      const library = makeFolder();
      await vendorOk(library, 'add', upstream.path, '--ref', ref);
      expect([sourceIn(library).ref, sourceIn(library).track]).toEqual([upstream.commit, track]);
      expect(sourceIn(library).skills).toEqual(['docx', 'pdf']);
    }
  });

  test("takes owner/name through the user's insteadOf", async () => {
    const upstream = makeRepository();
    const library = makeFolder();
    const env = {
      ...gitSetting(`url.${upstream.path}.insteadOf`, 'https://github.com/acme/skills.git'),
      GIT_ALLOW_PROTOCOL: 'file',
    };
    expect(await skillsite(library, ['vendor', 'add', 'acme/skills', 'pdf'], env)).toMatchObject({
      status: 0,
    });
    expect(sourceIn(library)).toMatchObject({
      name: 'acme/skills',
      repo: 'acme/skills',
      ref: upstream.commit,
    });
    expect(list(library, 'upstream')).toEqual(['acme-skills']);
  });

  test('takes a bundle, typed from the current folder and stored from the library', async () => {
    const parent = makeFolder({ 'library/README.md': '' });
    git(makeRepository().path, 'bundle', 'create', join(parent, 'library/base.bundle'), 'main');
    await vendorOk(parent, 'add', './library/base.bundle', '--library', 'library', '--offline');
    expect(sourceIn(join(parent, 'library'))).toMatchObject({ name: 'base', repo: './base.bundle' });
  });

  test('finds skills wherever the source keeps them', async () => {
    const { library } = await vendored({
      'plugins/office/skills/xlsx/SKILL.md': skillText('xlsx'),
      'plugins/office/LICENSE': 'MIT License\n',
      '.agents/skills/deploy/SKILL.md': skillText('deploy'),
      '.claude/skills/deploy/SKILL.md': skillText('deploy'),
      '.agents/skills/deploy/inner/SKILL.md': skillText('inner'),
      '.claude/skills/deploy/inner/SKILL.md': skillText('inner'),
      'plugins/office/skills/loose.md': skillText('loose'),
    });
    const { skills } = JSON.parse((await skillsite(library, ['list', '--format', 'json'])).stdout);
    expect(skills.map(({ name, layer }) => `${name} ${layer}`)).toEqual([
      'deploy base',
      'inner base',
      'loose base',
      'xlsx base',
    ]);
    expect(list(library, 'upstream/acme')).toContain('LICENSE-plugins-office');
    expect((await vendorOk(library, 'verify')).stdout).toContain('4 vendored skills checked');
  });

  test('takes a repository that is one skill', async () => {
    const { library } = await vendored({ 'SKILL.md': skillText('solo'), 'notes.md': 'Notes' });
    expect(list(library, 'upstream/acme/solo')).toEqual(['SKILL.md', 'notes.md']);
  });

  test('asks for --path when two different skills have the name', async () => {
    const upstream = makeRepository({
      'a/pdf/SKILL.md': skillText('pdf'),
      'b/pdf/SKILL.md': skillText('pdf', { intro: 'Second' }),
    });
    const library = makeFolder();
    expect(await refused(library, ['add', upstream.path, 'pdf'])).toMatch(/a\/pdf and b\/pdf[^]*--path/);
    await vendorOk(library, 'add', upstream.path, 'pdf', '--path', 'b');
    expect(read(library, 'upstream/acme/pdf/SKILL.md')).toContain('Second');
  });

  test('adds to a source at the pin that it has, and keeps comments and unknown keys', async () => {
    const upstream = makeRepository();
    const source = {
      _comment: 'Why',
      name: 'acme',
      repo: upstream.path,
      ref: upstream.commit,
      owner: 7,
      skills: ['pdf'],
    };
    const library = makeFolder({ 'upstream.json': `// Ours\n${manifest(source)['upstream.json']}` });
    upstream.change(skill('docx', { intro: 'Newer' }));
    await vendorOk(library, 'add', upstream.path, 'docx');
    expect(read(library, 'upstream.json')).toBe(
      `// Ours\n${manifest({ ...source, skills: ['pdf', 'docx'] })['upstream.json']}`,
    );
    expect(read(library, 'upstream/acme/docx/SKILL.md')).not.toContain('Newer');
    await vendorOk(library, 'verify');
  });

  test('takes a second folder of a source, and keeps the first', async () => {
    const [upstream, library] = [
      makeRepository({ ...someSkills, 'old/docx/SKILL.md': 'Other.' }),
      makeFolder(),
    ];
    for (const path of ['skills/pdf', 'skills/docx'])
      await vendorOk(library, 'add', upstream.path, '--path', path);
    expect(readJson(library, 'upstream.json').sources).toMatchObject([
      { path: 'skills', skills: ['pdf', 'docx'] },
    ]);
  });

  test('warns of a missing licence and of a sibling left behind', async () => {
    const upstream = makeRepository({
      ...skill('pdf', { intro: 'See [it](../docx/SKILL.md).' }),
      ...skill('docx'),
      ...skill('xlsx'),
    });
    const { stderr } = await vendorOk(makeFolder(), 'add', upstream.path, 'pdf');
    expect(stderr).toContain('"acme" has no licence');
    expect(stderr).toContain('"pdf" refers to "docx", which is not vendored');
    expect((await vendorOk(makeFolder(skill('docx')), 'add', upstream.path, 'pdf')).stderr).not.toContain(
      'refers to',
    );
  });

  test('reports submodules and LFS pointers, and copies what a link inside the source leads to', async () => {
    const upstream = makeRepository({
      ...someSkills,
      'common/style.md': 'Style',
      'skills/pdf/style.md': symlink('../../common/style.md'),
      'skills/pdf/model.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`,
    });
    git(upstream.path, 'update-index', '--add', '--cacheinfo', `160000,${upstream.commit},skills/pdf/lib`);
    git(upstream.path, 'commit', '--quiet', '--message=Submodule');
    const library = makeFolder();
    const { stderr } = await vendorOk(library, 'add', upstream.path, 'pdf');
    expect(stderr).toContain('lib is a submodule');
    expect(stderr).toContain('model.bin is a Git LFS pointer');
    expect(stateOf(library)['upstream/acme/pdf/style.md']).toBe('644 Style');
  });
});

describe('vendor sync', () => {
  test('vendors the pin, not the newest commit, and leaves the manifest alone', async () => {
    const upstream = makeRepository();
    upstream.change(skill('pdf', { intro: 'Newer' }));
    const files = manifest({
      name: 'Acme/Skills',
      repo: upstream.path,
      ref: upstream.commit,
      skills: ['pdf'],
    });
    const library = makeFolder(files);
    // The first version of the protocol gives out no commit that a ref does not name.
    expect(await skillsite(library, ['vendor', 'sync'], gitSetting('protocol.version', '0'))).toMatchObject({
      status: 0,
    });
    expect(read(library, 'upstream/acme-skills/pdf/SKILL.md')).toBe(someSkills['skills/pdf/SKILL.md']);
    expect(read(library, 'upstream.json')).toBe(files['upstream.json']);
  });

  test('needs no source when all matches, or when the last commit has what is missing', async () => {
    const { upstream, library } = await vendored();
    const before = stateOf(library);
    commitAll(library);
    rmSync(upstream.path, { recursive: true });
    expect((await vendorOk(library, 'sync')).stdout).toContain('already matches');
    rmSync(join(library, 'upstream'), { recursive: true });
    await vendorOk(library, 'sync');
    expect(stateOf(library)).toEqual(before);
  });

  test('follows edits to the manifest', async () => {
    const { upstream, library } = await vendored();
    const ref = upstream.change(skill('pdf', { intro: 'Newer' }));
    writeFiles(library, manifest({ ...sourceIn(library), ref, skills: ['pdf'] }));
    await vendorOk(library, 'sync');
    expect(list(library, 'upstream/acme')).toEqual(['LICENSE', 'pdf']);
    expect(read(library, 'upstream/acme/pdf/SKILL.md')).toContain('Newer');
    writeFiles(library, manifest());
    await vendorOk(library, 'sync');
    expect(list(library)).toEqual(['upstream.json', 'upstream.lock.json']);
  });

  test('writes a damaged lock again, and refuses a newer one', async () => {
    const { library } = await vendored();
    const lock = readFileSync(join(library, 'upstream.lock.json'), 'utf8');
    edit(library, 'upstream.lock.json', '"sources"', '<<<<<<< HEAD\n"sources"');
    await vendorOk(library, 'sync');
    expect(read(library, 'upstream.lock.json')).toBe(lock);
    edit(library, 'upstream.lock.json', '"version": 1', '"version": 3');
    expect(await refused(library, ['sync'])).toContain('Upgrade skillsite');
  });

  test('says when git would ignore what it wrote', async () => {
    const { library } = await vendored(someSkills, { '.gitignore': '*.bin\n' });
    commitAll(library);
    expect((await vendorOk(library, 'sync')).stderr).toContain(
      'git ignores upstream/acme/pdf/assets/logo.bin, because of "*.bin" at .gitignore:1',
    );
  });

  test("is what a library asks for until then, and afterwards the library's own skill wins", async () => {
    const upstream = makeRepository();
    const library = makeFolder({
      ...skill('pdf'),
      ...manifest({ name: 'acme', repo: upstream.path, ref: upstream.commit, skills: ['pdf', 'docx'] }),
    });
    for (const result of [await vendor(library, 'verify'), await skillsite(library, ['validate'])])
      expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('skillsite vendor sync') });
    await vendorOk(library, 'sync');
    const { skills } = JSON.parse((await skillsite(library, ['list', '--format', 'json'])).stdout);
    expect(skills.map(({ path }) => path)).toEqual(['upstream/acme/docx', 'skills/pdf']);
  });
});

describe('vendor remove', () => {
  test('removes a skill, and the source with its last one', async () => {
    const { library } = await vendored({
      ...someSkills,
      ...skill('docx', { intro: 'See [it](../pdf/SKILL.md).' }),
    });
    expect((await vendorOk(library, 'remove', 'pdf')).stderr).toContain('"docx" refers to "pdf"');
    expect(sourceIn(library).skills).toEqual(['docx']);
    await vendorOk(library, 'verify');
    await vendorOk(library, 'remove', 'docx');
    expect(list(library)).toEqual(['upstream.json', 'upstream.lock.json']);
    expect(readJson(library, 'upstream.json')).toEqual({ sources: [] });
  });

  test('suggests the name that was meant', async () => {
    expect(await refused((await vendored()).library, ['remove', 'docs'])).toContain('Did you mean "docx"?');
  });
});
