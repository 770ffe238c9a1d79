// Makes the record of a release: SKILLSITE_PACKAGE=<its compiled checkout> node tests/release/record.ts
// The stored library is made only when it is missing.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { create } from 'tar';
import { commitAll, git, skillsite } from '../support/command.ts';
import { isolate } from '../support/isolate.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { ownFiles, upstreamChanges, upstreamFiles } from './sample-library.ts';
import { recordedPath } from './stored.ts';
import { surfaces } from './surfaces.ts';

async function command(library, line) {
  const { status, stdout, stderr } = await skillsite(library, line.split(' '));
  if (status !== 0) throw new Error(stdout + stderr);
}

async function vendorBundle(library) {
  const upstream = makeFolder(upstreamFiles);
  git(upstream, 'tag', 'v1', commitAll(upstream));
  commitAll(writeFiles(upstream, upstreamChanges));
  git(upstream, 'bundle', 'create', join(library, 'acme.bundle'), 'HEAD', 'main', 'v1');
  await command(library, 'vendor add ./acme.bundle --name acme --ref v1 --path skills');

  const pdf = join(library, 'upstream/acme/pdf');
  const text = readFileSync(join(pdf, 'SKILL.md'), 'utf8').replace('The checks pass', 'The form is signed');
  writeFiles(pdf, { 'SKILL.md': text, 'stamp.bin': Buffer.from([0, 255, 13, 10]) });
  rmSync(join(pdf, 'old.txt'));
  await command(library, 'vendor patch pdf');
}

async function vendorArchive(library) {
  const cwd = makeFolder(skill('xlsx'));
  const archive = await create({ cwd, gzip: true, portable: true }, ['skills']).concat();
  const server = createServer((_, response) => response.end(archive)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/sheets.tar.gz`;
  await command(library, `vendor add ${url} --name sheets --license MIT`).finally(() => server.close());
}

async function storeLibrary(file) {
  const library = makeFolder(ownFiles);
  await vendorBundle(library);
  await vendorArchive(library);
  await command(library, 'build');
  await create(
    { file, cwd: library, gzip: { level: 9 }, portable: true, noMtime: true },
    readdirSync(library),
  );
}

if (!process.env.SKILLSITE_PACKAGE)
  throw new Error('Set SKILLSITE_PACKAGE to a compiled checkout of the release.');
process.on('exit', isolate());
if (!existsSync(recordedPath('library.tar.gz'))) await storeLibrary(recordedPath('library.tar.gz'));
for (const [name, observe] of Object.entries(surfaces)) {
  writeFileSync(recordedPath(`${name}.txt`), `${[...new Set(await observe())].sort().join('\n')}\n`);
}
