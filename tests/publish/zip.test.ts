import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { agentFiles } from './publish.ts';
import { compressFiles, writeZip } from '../../src/publish/zip.ts';
import { executable, makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { publish } from './publish.ts';

const source = { ...skill('one'), 'skills/one/scripts/run.sh': executable('#!/bin/sh\n') };

afterEach(() => vi.unstubAllEnvs());

/** Each entry's Unix mode, from the zip's central directory. */
function modesIn(zip) {
  const modes = {};
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50;) {
    const end = at + 46 + zip.readUInt16LE(at + 28);
    expect(zip[at + 5], 'made on Unix').toBe(3);
    modes[zip.toString('utf8', at + 46, end)] = zip.readUInt16LE(at + 40).toString(8);
    at = end + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return modes;
}

test('the download has one wrapper folder, the archive has none, and both keep modes', async () => {
  const { files } = await publish(source);
  expect(modesIn(files['downloads/one.zip'])).toEqual({
    'one/SKILL.md': '100644',
    'one/scripts/run.sh': '100755',
  });
  expect(modesIn(files['archives/one.zip'])).toEqual({ 'SKILL.md': '100644', 'scripts/run.sh': '100755' });
});

test('the bytes depend on neither the time zone nor the dates of the files', async () => {
  const zips = [];
  const offsets = new Set();
  for (const zone of ['UTC', 'Pacific/Kiritimati', 'America/St_Johns']) {
    vi.stubEnv('TZ', zone);
    offsets.add(new Date().getTimezoneOffset());
    const folder = makeFolder(source);
    utimesSync(join(folder, 'skills/one/SKILL.md'), 1e9, 1e9 * (1 + zips.length / 10));
    zips.push(await agentFiles(await loadLibrary(folder), { base: '/' }).files.get('archives/one.zip')());
  }
  expect(offsets.size).toBe(3);
  expect(zips).toEqual([zips[0], zips[0], zips[0]]);
});

test('any names and bytes come back out', async () => {
  const name = fc.tuple(fc.string({ unit: 'grapheme' }), fc.constantFrom('.md', '.png'));
  const contents = fc.uniqueArray(
    fc.tuple(
      name.map((parts) => `f${parts.join('')}`),
      fc.uint8Array(),
    ),
    {
      selector: ([path]) => path,
      maxLength: 20,
    },
  );
  await fc.assert(
    fc.asyncProperty(contents, async (entries) => {
      const bytes = new Map(entries);
      const files = entries.map(([path]) => ({ path, location: path, executable: false }));
      const zip = writeZip(
        await compressFiles(files.map((file) => ({ ...file, bytes: bytes.get(file.location) }))),
        '',
      );
      expect(unzipSync(new Uint8Array(zip))).toEqual(Object.fromEntries(entries));
    }),
  );
});
