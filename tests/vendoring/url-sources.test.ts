import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { git } from '../support/command.ts';
import { makeFolder, readFiles, symlink } from '../support/folders.ts';
import { skillText } from '../support/skills.ts';
import { digestOf, fromFiles, serve, tarGz } from './servers.ts';
import { list, makeRepository, read, readJson, refused, someSkills, stateOf, vendorOk } from './upstream.ts';

const INDEX = '.well-known/agent-skills/index.json';
const $schema = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json';
const pdf = skillText('pdf');

/** A site with a 0.2.0 index of these lone files. */
function siteOf(texts) {
  const skills = Object.entries(texts).map(([name, text]) => ({
    name,
    type: 'skill-md',
    url: `/${name}.md`,
    digest: digestOf(text),
  }));
  const files = Object.entries(texts).map(([name, text]) => [`${name}.md`, text]);
  return { [INDEX]: JSON.stringify({ $schema, skills }), ...Object.fromEntries(files) };
}

describe('an archive', () => {
  test.each(['tar.gz', 'zip'])('a %s is pinned by its digest, with its bytes and modes', async (format) => {
    const upstream = makeRepository();
    const out = makeFolder();
    git(upstream.path, 'archive', '--prefix=acme-1.0/', `--output=${out}/acme.${format}`, 'HEAD');
    const files = readFiles(out);
    const url = `${(await serve(fromFiles(files))).url}/acme.${format}`;
    const library = makeFolder();
    await vendorOk(library, 'add', url);
    expect(readJson(library, 'upstream.json').sources).toEqual([
      {
        name: 'acme',
        url,
        digest: digestOf(files[`acme.${format}`]),
        license: 'MIT',
        skills: ['docx', 'pdf'],
      },
    ]);
    expect(stateOf(join(library, 'upstream/acme/pdf'))).toEqual(stateOf(join(upstream.path, 'skills/pdf')));
  });

  test('one that has changed is refused by sync, and taken by update', async () => {
    const files = { 'acme.tgz': tarGz(someSkills) };
    const library = makeFolder();
    await vendorOk(library, 'add', `${(await serve(fromFiles(files))).url}/acme.tgz`);
    files['acme.tgz'] = tarGz({ ...someSkills, 'skills/pdf/send.sh': 'send' });
    rmSync(join(library, 'upstream/acme/docx'), { recursive: true });
    expect(await refused(library, ['sync'])).toContain('wrong digest');
    expect((await vendorOk(library, 'update')).stdout).toContain('pdf: new script send.sh');
    await vendorOk(library, 'verify', '--remote');
  });

  const zip = (files) =>
    Buffer.from(
      zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]))),
    );
  function zipClaiming(size) {
    const archive = zip({ 'SKILL.md': pdf.repeat(100) });
    archive.writeUInt32LE(size, archive.lastIndexOf('PK\x01\x02') + 24);
    return archive;
  }
  const withEntry = (more) => tarGz({ 'SKILL.md': pdf, ...more });
  test.each([
    ['a path that climbs', () => withEntry({ '../escaped': 'x' }), 'leads out'],
    ['an absolute path', () => withEntry({ [join(makeFolder(), 'x').slice(0, 90)]: 'x' }), 'leads out'],
    ['a path that climbs on Windows', () => zip({ 'SKILL.md': pdf, '..\\escaped': 'x' }), 'leads out'],
    ['a link that leads out', () => withEntry({ out: symlink('../secret') }), 'leads out'],
    [
      'a hard link that leads out',
      () => withEntry({ out: { type: 'Link', target: '../secret' } }),
      'leads out',
    ],
    ['folders too deep to verify', () => withEntry({ [`${'a/'.repeat(30)}x`]: 'x' }), 'folders deep'],
    ['a pipe', () => withEntry({ pipe: { type: 'FIFO' } }), 'not a plain file'],
    ['a file that is also a folder', () => withEntry({ a: 'x', 'a/b': 'x' }), 'both a file and a folder'],
    [
      'a name too long for any disk',
      () => zip({ 'SKILL.md': pdf, ['x'.repeat(300)]: 'x' }),
      'not safe to write',
    ],
    [
      'gzip that explodes',
      () => Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(2 ** 20)))),
      'more than 256 MiB',
    ],
    ['a zip that explodes', () => zipClaiming(2 ** 31), 'more than 256 MiB'],
    ['a zip that understates its size', () => zipClaiming(10), 'damaged'],
    ['its end cut off', () => withEntry({}).subarray(0, 100), 'is refused'],
    ['a web page in its place', () => '<html>Sign in</html>', 'not a tar.gz or zip'],
  ])('one with %s is refused', async (_, make, words) => {
    const { url } = await serve(fromFiles({ 'pdf.zip': make() }));
    expect(await refused(makeFolder(), ['add', `${url}/pdf.zip`])).toContain(words);
  });
});

describe('a discovery index', () => {
  test('version 0.1.0 is pinned with every file that it lists', async () => {
    const files = {
      'team/.well-known/skills/index.json': JSON.stringify({
        skills: [{ name: 'pdf', files: ['SKILL.md', 'a b#.md'] }],
      }),
      'team/.well-known/skills/pdf/SKILL.md': pdf,
      'team/.well-known/skills/pdf/a b#.md': 'First',
    };
    const library = makeFolder();
    await vendorOk(library, 'add', `${(await serve(fromFiles(files))).url}/team`, '--name', 'acme');
    expect(read(library, 'upstream/acme/pdf/a b#.md')).toBe('First');
    files['team/.well-known/skills/pdf/a b#.md'] = 'Second';
    rmSync(join(library, 'upstream'), { recursive: true });
    expect(await refused(library, ['sync'])).toContain('wrong digest');
  });

  test('a site that has moved on still supplies the skills that the lock vouches for, and no others', async () => {
    const files = siteOf({ pdf, docx: skillText('docx') });
    const library = makeFolder();
    await vendorOk(library, 'add', (await serve(fromFiles(files))).url, '--name', 'acme');
    Object.assign(files, siteOf({ pdf, docx: skillText('docx', { intro: 'Newer' }) }));
    rmSync(join(library, 'upstream/acme/pdf'), { recursive: true });
    await vendorOk(library, 'sync');
    expect(list(library, 'upstream/acme')).toEqual(['docx', 'pdf']);
    rmSync(join(library, 'upstream/acme/docx'), { recursive: true });
    expect(await refused(library, ['sync'])).toContain('changed since it was pinned');
  });

  const listing = (entry) => ({
    [INDEX]: JSON.stringify({
      $schema,
      skills: [{ name: 'pdf', type: 'skill-md', digest: digestOf(pdf), ...entry }],
    }),
  });
  test.each([
    ['a file with the wrong digest', { ...siteOf({ pdf }), 'pdf.md': 'Other' }, 'wrong digest'],
    ['a missing file', { [INDEX]: siteOf({ pdf })[INDEX] }, 'status 404'],
    ['a name that climbs', listing({ name: '../pdf', url: 'pdf.md' }), 'skills.0.name'],
    ['a local file', listing({ url: `file://${import.meta.filename}` }), 'not an https address'],
    ['an address that is none', listing({ url: 'http://' }), 'not a valid address'],
    ['a listed path that climbs', { [INDEX]: '{"skills":[{"name":"pdf","files":["../x"]}]}' }, 'leads out'],
    ['an unknown version', { [INDEX]: '{"$schema":"next","skills":[]}' }, 'not known'],
    ['no index at all', {}, 'has no skills index'],
  ])('a site with %s is refused', async (_, files, words) => {
    expect(await refused(makeFolder(), ['add', (await serve(fromFiles(files))).url])).toContain(words);
  });
});
