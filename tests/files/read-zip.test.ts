import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { archiveSource } from '../../src/files/archive-source.ts';

const zipOf = (files) => Buffer.from(zipSync(files, { level: 0 }));
const withMode = (text, mode) => [Buffer.from(text), { os: 3, attrs: mode * 0x10000 }];
const directoryOf = (zip) => zip.indexOf('PK\x01\x02');

/** The same archive, with its directory's place and size given only in ZIP64 records. */
function asZip64(zip) {
  const end = zip.lastIndexOf('PK\x05\x06');
  const count = zip.readUInt16LE(end + 10);
  const record = Buffer.alloc(56);
  record.write('PK\x06\x06');
  const fields = { 4: 44, 24: count, 32: count, 40: end - directoryOf(zip), 48: directoryOf(zip) };
  for (const [offset, value] of Object.entries(fields))
    record.writeBigUInt64LE(BigInt(value), Number(offset));
  const locator = Buffer.alloc(20);
  locator.write('PK\x06\x07');
  locator.writeBigUInt64LE(BigInt(end), 8);
  locator.writeUInt32LE(1, 16);
  return Buffer.concat([
    zip.subarray(0, end),
    record,
    locator,
    Buffer.from(zip.subarray(end)).fill(0xff, 8, 20),
  ]);
}

test.each([
  ['zip', (zip) => zip],
  ['ZIP64 archive', asZip64],
])('a %s gives its bytes, modes and links', async (_, convert) => {
  const zip = zipOf({
    'run.sh': withMode('echo', 0o100755),
    a: withMode('A', 0o100644),
    link: withMode('a', 0o120777),
  });
  const tree = await archiveSource('a.zip', convert(zip));
  expect(Object.fromEntries(tree.files)).toMatchObject({
    'run.sh': { executable: true },
    a: { executable: false },
    link: { realPath: 'a' },
  });
  expect(String(await tree.read('link'))).toBe('A');
});

test('a name is UTF-8 even without the flag that says so', async () => {
  const zip = zipOf({ '技能.md': Buffer.from('x') });
  zip.writeUInt16LE(0, directoryOf(zip) + 8);
  expect([...(await archiveSource('a.zip', zip)).files.keys()]).toEqual(['技能.md']);
});

test.each([
  ['a changed byte', (zip) => zip.write('X', zip.indexOf('Some text')), 'a is damaged'],
  ['an unknown method', (zip) => zip.writeUInt16LE(12, directoryOf(zip) + 10), 'other than deflate'],
  ['encryption', (zip) => zip.writeUInt32LE(0x00080001, directoryOf(zip) + 8), 'a is encrypted'],
])('a zip with %s is refused', async (_, damage, words) => {
  const zip = zipOf({ a: Buffer.from('Some text') });
  damage(zip);
  await expect(archiveSource('a.zip', zip)).rejects.toThrow(words);
});

test('a ZIP64 archive that claims too many entries is refused before any is read', async () => {
  const zip = asZip64(zipOf({ a: Buffer.from('x') }));
  zip.writeBigUInt64LE(5_000_000n, zip.indexOf('PK\x06\x06') + 32);
  await expect(archiveSource('a.zip', zip)).rejects.toThrow('more than 100,000 entries');
});
