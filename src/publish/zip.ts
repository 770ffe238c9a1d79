import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync } from 'node:zlib';
import pMap from 'p-map';
import type { BundledFile } from '../library/published/bundle.ts';

const deflate = promisify(deflateRaw);

const ALREADY_COMPRESSED = /\.(png|jpe?g|gif|webp|avif|mp[34]|webm|woff2?|zip|gz|docx|xlsx|pptx)$/i;
/** Each running compressor holds a quarter of a megabyte, and Node runs four at a time. */
const FILES_AT_ONCE = 8;
/** Handing a smaller file to another thread costs more than compressing it. */
const LARGE_BYTES = 64 * 1024;

export interface CompressedFile {
  path: string;
  executable: boolean;
  size: number;
  crc: number;
  deflated: Uint8Array;
}

export interface FileToCompress extends Pick<BundledFile, 'path' | 'executable'> {
  bytes: Uint8Array;
}

/** Compresses large files off the main thread. The result can go into any number of zips. */
export function compressFiles(files: FileToCompress[], mostRatio = Infinity): Promise<CompressedFile[]> {
  async function compress({ path, bytes, executable }: FileToCompress): Promise<CompressedFile> {
    const options = { level: ALREADY_COMPRESSED.test(path) ? 0 : 6 };
    let deflated = await (bytes.length < LARGE_BYTES ? deflateRawSync : deflate)(bytes, options);
    // With no matching of repeats, a byte takes at least a bit.
    if (bytes.length > deflated.length * mostRatio)
      deflated = await deflate(bytes, { strategy: constants.Z_HUFFMAN_ONLY });
    return { path, executable, size: bytes.length, crc: crc32(bytes), deflated };
  }
  return pMap(files, compress, { concurrency: FILES_AT_ONCE });
}

const SIGNATURE = { file: 0x04034b50, directory: 0x02014b50, end: 0x06054b50 };
const VERSION = 20;
const MADE_ON_UNIX = (3 << 8) | VERSION;
const UTF8_NAMES = 1 << 11;
const DEFLATED = 8;
/** Noon on 1 January 2000, as MS-DOS packs it. */
const [TIME, DATE] = [12 << 11, (20 << 9) | (1 << 5) | 1];

/**
 * A zip whose bytes depend only on the files' paths, bytes and modes. `folder` is '' or ends in a slash.
 * fflate takes compressed input only in its streaming writer, whose two headers for a file differ in a
 * flag, and the `skills` client refuses such a zip.
 */
export function writeZip(files: CompressedFile[], folder: string): Uint8Array {
  const entries: Uint8Array[] = [];
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const { path, executable, size, crc, deflated } of files) {
    const name = Buffer.from(folder + path);
    const facts = Buffer.concat([
      shorts(VERSION, UTF8_NAMES, DEFLATED, TIME, DATE),
      longs(crc, deflated.length, size),
      shorts(name.length, 0),
    ]);
    const header = Buffer.concat([longs(SIGNATURE.file), facts, name]);
    const mode = executable ? 0o100755 : 0o100644;
    entries.push(header, deflated);
    directory.push(longs(SIGNATURE.directory), shorts(MADE_ON_UNIX), facts);
    // No comment, the first disk and no MS-DOS attributes come before the mode.
    directory.push(shorts(0, 0, 0, 0, mode), longs(offset), name);
    offset += header.length + deflated.length;
  }
  const listing = Buffer.concat(directory);
  const end = [longs(SIGNATURE.end), shorts(0, 0, files.length, files.length), longs(listing.length, offset)];
  return Buffer.concat([...entries, listing, ...end, shorts(0)]);
}

const shorts = (...values: number[]) => littleEndian(2, values);
const longs = (...values: number[]) => littleEndian(4, values);

function littleEndian(width: number, values: number[]): Buffer {
  const bytes = Buffer.allocUnsafe(width * values.length);
  values.forEach((value, at) => bytes.writeUIntLE(value, at * width, width));
  return bytes;
}
