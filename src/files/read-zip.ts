import { crc32, inflateRawSync } from 'node:zlib';
import { checkTotals, type ArchiveEntry } from './archive-entry.ts';

const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_RECORD = 0x02014b50;
const [STORED, DEFLATED] = [0, 8];

/** Reads the central directory itself, since fflate gives neither modes nor links and checks no CRC. */
export function readZip(zip: Buffer): ArchiveEntry[] {
  const end = zip.lastIndexOf(END_OF_DIRECTORY);
  if (end === -1) throw new Error('it is cut short');
  const count = zip.readUInt16LE(end + 10);
  let offset = zip.readUInt32LE(end + 16);
  if (count === 0xffff || offset === 0xffffffff) throw new Error('it is a ZIP64 archive');

  const records = [];
  let total = 0;
  while (records.length < count) {
    const record = zip.subarray(offset);
    if (record.readUInt32LE(0) !== DIRECTORY_RECORD) throw new Error('its directory is damaged');
    records.push(record);
    checkTotals(count, (total += record.readUInt32LE(24)));
    offset += 46 + record.readUInt16LE(28) + record.readUInt16LE(30) + record.readUInt16LE(32);
  }
  return records.flatMap((record): ArchiveEntry[] => {
    // Windows PowerShell writes backslashes.
    const path = record.toString('utf8', 46, 46 + record.readUInt16LE(28)).replaceAll('\\', '/');
    if (path.endsWith('/')) return [];
    const bytes = contentOf(zip, record, path);
    const mode = record.readUInt16LE(40);
    if ((mode & 0o170000) === 0o120000) return [{ kind: 'link', path, target: bytes.toString() }];
    return [{ kind: 'file', path, bytes, executable: (mode & 0o100) !== 0 }];
  });
}

function contentOf(zip: Buffer, record: Buffer, path: string): Buffer {
  const method = record.readUInt16LE(10);
  if (record.readUInt16LE(8) & 1) throw new Error(`${path} is encrypted`);
  if (method !== STORED && method !== DEFLATED)
    throw new Error(`${path} is compressed by a method other than deflate`);
  const size = record.readUInt32LE(24);
  const header = zip.subarray(record.readUInt32LE(42));
  const start = 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
  const stored = header.subarray(start, start + record.readUInt32LE(20));
  const bytes = method === STORED ? stored : inflateRawSync(stored, { maxOutputLength: size + 1 });
  if (bytes.length !== size || crc32(bytes) !== record.readUInt32LE(16))
    throw new Error(`${path} is damaged`);
  return bytes;
}
