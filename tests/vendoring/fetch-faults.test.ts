import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { executable, makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { digestOf, fromFiles, fromGit, serve, tarGz } from './servers.ts';
import {
  edit,
  gitSetting,
  list,
  makeRepository,
  manifest,
  refused,
  someSkills,
  stateOf,
  vendored,
  vendorOk,
} from './upstream.ts';

const COMMIT = 'a'.repeat(40);
const pinned = (fields) => makeFolder(manifest({ name: 'acme', ref: COMMIT, skills: ['pdf'], ...fields }));

/** A program that leaves a trace if anything runs it. */
function tripwire() {
  const folder = makeFolder({ run: executable('#!/bin/sh\ntouch "$0.ran"\n') });
  return { program: join(folder, 'run'), ran: () => existsSync(join(folder, 'run.ran')) };
}

describe('a fetch that fails changes nothing and says why', () => {
  test('an unknown commit, ref or skill, and a source that is gone', async () => {
    const { upstream, library } = await vendored();
    expect(await refused(library, ['update', '--ref', COMMIT])).toContain(`has no commit ${COMMIT}`);
    expect(await refused(library, ['update', '--ref', 'nope'])).toMatch(
      /no branch or tag "nope"[^]*It has main/,
    );
    expect(await refused(library, ['add', upstream.path, 'pfd', 'docs'])).toContain(
      'no skill "pfd" or "docs"',
    );
    rmSync(upstream.path, { recursive: true });
    expect(await refused(library, ['update'])).toContain(`git cannot fetch ${upstream.path}`);
  });

  test.each(['acme.git', 'acme.zip'])('a server that stays silent, fails or hangs up on %s', async (path) => {
    const silent = await serve(() => undefined);
    expect(await refused(makeFolder(), ['add', `${silent.url}/${path}`, '--timeout', '0.5'])).toContain(
      'timed out',
    );
    const failing = await serve((_, response) => response.writeHead(503).end());
    expect(await refused(makeFolder(), ['add', `${failing.url}/${path}`])).toContain('503');
    const leaving = await serve((_, response) =>
      response.writeHead(200, { 'content-length': 999 }).write('PK', () => response.destroy()),
    );
    expect(await refused(makeFolder(), ['add', `${leaving.url}/${path}`])).toMatch(/cannot (be )?fetch/);
  });

  test('a server that wants a password, which nothing prompts for', async () => {
    const { url } = await serve(fromFiles({}), 'user:secret');
    const { program, ran } = tripwire();
    const env = { GIT_ASKPASS: program, SSH_ASKPASS: program };
    expect(await refused(makeFolder(), ['add', `${url}/acme.git`], env)).toContain(
      'without asking for a password',
    );
    expect(ran()).toBe(false);
  });

  test('an ssh that waits is ended', async () => {
    const ssh = join(
      makeFolder({ ssh: executable('#!/bin/sh\nread answer < /dev/tty\nsleep 600\n') }),
      'ssh',
    );
    const args = ['add', 'git@127.0.0.1:acme.git', '--timeout', '0.5'];
    expect(await refused(makeFolder(), args, { GIT_SSH_COMMAND: ssh })).toContain('timed out');
  });

  test('--offline sends no request', async () => {
    const { url, requests } = await serve(fromFiles({}));
    for (const address of [url, `${url}/acme.git`, `${url}/acme.zip`])
      expect(await refused(makeFolder(), ['add', address, '--offline'])).toContain('--offline forbids');
    expect(await refused(pinned({ repo: `${url}/acme.git` }), ['--offline', 'sync'])).toContain(
      '--offline forbids',
    );
    expect(requests).toEqual([]);
  });
});

describe('what is refused', () => {
  test('an address or ref that git would take for an option or a command', async () => {
    const { program, ran } = tripwire();
    const [option, repo] = [`--upload-pack=${program}`, makeRepository().path];
    for (const [library, args] of [
      [makeFolder(), ['add', '--', option]],
      [makeFolder(), ['add', repo, `--ref=${option}`]],
      [pinned({ repo: option }), ['sync']],
      [pinned({ repo, track: option }), ['update']],
    ])
      expect(await refused(library, args)).toContain('with a dash');
    expect(await refused(pinned({ repo, ref: option }), ['sync'])).toContain('expected a full commit');
    const allowed = gitSetting('protocol.ext.allow', 'always');
    expect(await refused(pinned({ repo: `ext::${program}` }), ['sync'], allowed)).toContain(
      'not the address of a repository',
    );
    expect(ran()).toBe(false);
  });

  test('a manifest whose paths climb', async () => {
    const repo = makeRepository().path;
    expect(await refused(pinned({ repo, skills: ['../pdf'] }), ['sync'])).toContain('sources.0.skills.0');
    expect(await refused(pinned({ repo, path: '../x' }), ['sync'])).toContain('sources.0.path');
  });

  test('a lock whose paths climb removes nothing outside', async () => {
    const { library } = await vendored(someSkills, { 'notes/keep.md': 'Mine' });
    edit(library, 'upstream.lock.json', '"name": "pdf"', '"name": "../../notes"');
    await vendorOk(library, 'sync', '--force');
    expect(list(library, 'notes')).toEqual(['keep.md']);
  });

  test('a skill with a link that leads out, though its siblings can be had', async () => {
    const secret = join(makeFolder({ secret: 'Secret' }), 'secret');
    const { path } = makeRepository({ ...someSkills, 'skills/pdf/key': symlink(secret) });
    expect(await refused(makeFolder(), ['add', path])).toContain('leads out');
    await vendorOk(makeFolder(), 'add', path, 'docx');
  });

  test("a commit with a path into git's own folder", async () => {
    const { path } = makeRepository({ ...someSkills, 'skills/pdf/.g\u200cit/config': 'x' });
    expect(await refused(makeFolder(), ['add', path])).toContain('not safe to write');
  });

  test('writing through a link', async () => {
    const elsewhere = makeFolder();
    const library = makeFolder({ upstream: symlink(elsewhere) });
    expect(await refused(library, ['add', makeRepository().path, '--force'])).toContain('upstream is a link');
    expect(list(elsewhere)).toEqual([]);
  });
});

describe('credentials', () => {
  const LOGIN = 'alice:s3cret';

  test("git's credential helper is used", async () => {
    const { url } = await serve(fromGit(makeRepository().path), LOGIN);
    const helper = gitSetting('credential.helper', '!printf "username=alice\\npassword=s3cret\\n" #');
    expect(await skillsite(makeFolder(), ['vendor', 'add', `${url}/acme`], helper)).toMatchObject({
      status: 0,
    });
  });

  test('a login typed to add is used, and kept nowhere', async () => {
    const { host } = await serve(fromGit(makeRepository().path), LOGIN);
    const library = makeFolder();
    const result = await vendorOk(library, 'add', `http://${LOGIN}@${host}/acme`);
    expect(JSON.stringify([result, stateOf(library)])).not.toMatch(/alice|s3cret/);
  });

  test('those in the manifest reach no lock or output, whether the fetch works or not', async () => {
    const [upstream, archive] = [makeRepository(), tarGz(someSkills)];
    const repo = `http://${LOGIN}@${(await serve(fromGit(upstream.path), LOGIN)).host}/acme`;
    const url = `http://${LOGIN}@${(await serve(fromFiles({ 'a.tgz': archive }), LOGIN)).host}/a.tgz?token=s3cret`;
    const sources = [
      { name: repo, repo, ref: upstream.commit, skills: ['pdf'] },
      { name: 'web', url, digest: digestOf(archive), skills: ['docx'] },
    ];
    const library = makeFolder(manifest(...sources));
    const seen = [await vendorOk(library, 'sync')];
    upstream.change({ 'skills/pdf/more.md': 'More' });
    seen.push(
      await vendorOk(library, 'update', '--format', 'json'),
      await skillsite(library, ['list', '--format', 'json']),
    );
    seen.push({ ...stateOf(library), 'upstream.json': '' });
    for (const source of sources) {
      writeFiles(library, manifest(JSON.parse(JSON.stringify(source).replaceAll('s3cret', 's3cret2'))));
      seen.push(await refused(library, ['update']));
    }
    expect(JSON.stringify(seen)).not.toMatch(/alice|s3cret/);
  });

  test('a login does not follow a redirect to another origin', async () => {
    const other = await serve(fromFiles({ 'a.tgz': tarGz(someSkills) }));
    const { host } = await serve(
      (_, response) => response.writeHead(302, { location: `${other.url}/a.tgz` }).end(),
      LOGIN,
    );
    await vendorOk(makeFolder(), 'add', `http://${LOGIN}@${host}/a.tgz`);
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});
