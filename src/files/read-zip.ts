import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { messageOf } from '../model/errors.ts';
import { checkTotals, type ArchiveEntry } from './archive-entry.ts';

const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

export async function readZip(archive: Buffer): Promise<ArchiveEntry[]> {
  // yauzl would read a name without the UTF-8 flag as CP437, and macOS writes UTF-8 without it.
  const zip = await fromBufferPromise(archive, { decodeStrings: false }).catch(damaged('it'));
  checkTotals(zip.entryCount, 0);
  const listed = await entriesOf(zip).catch(damaged('it'));
  checkTotals(
    listed.length,
    listed.reduce((total, entry) => total + entry.uncompressedSize, 0),
  );

  const entries: ArchiveEntry[] = [];
  for (const entry of listed) {
    // Windows PowerShell writes backslashes.
    const path = entry.fileNameRaw.toString().replaceAll('\\', '/');
    if (path.endsWith('/')) continue;
    const bytes = await contentOf(zip, entry, path);
    const mode = entry.externalFileAttributes >>> 16;
    if ((mode & FILE_TYPE) === SYMBOLIC_LINK) entries.push({ kind: 'link', path, target: bytes.toString() });
    else entries.push({ kind: 'file', path, bytes, executable: (mode & 0o100) !== 0 });
  }
  return entries;
}

async function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

/** yauzl stops a file that outgrows its stated size, but checks no CRC. */
async function contentOf(zip: ZipFile, entry: Entry, path: string): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error(`${path} is encrypted`);
  if (!entry.canDecodeFileData()) throw new Error(`${path} is compressed by a method other than deflate`);
  const bytes = await zip.openReadStreamPromise(entry).then(buffer).catch(damaged(path));
  if (crc32(bytes) !== entry.crc32) throw new Error(`${path} is damaged`);
  return bytes;
}

const damaged = (subject: string) => (error: unknown) => {
  throw new Error(`${subject} is damaged (${messageOf(error).replace(/\.$/, '')})`);
};
