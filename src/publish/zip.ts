import { promisify } from 'node:util';
import { crc32, deflateRaw } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import type { Library } from '../model/library.ts';
import type { BundledFile } from './bundle.ts';

const deflate = promisify(deflateRaw);

const DEFLATED = 8;
const UNIX = 3;
const ALREADY_COMPRESSED = /\.(png|jpe?g|gif|webp|avif|mp[34]|webm|woff2?|zip|gz|docx|xlsx|pptx)$/i;
/** Each running compressor holds a quarter of a megabyte, and Node runs four at a time. */
const FILES_AT_ONCE = 8;

export interface CompressedFile {
  path: string;
  executable: boolean;
  size: number;
  crc: number;
  deflated: Uint8Array<ArrayBuffer>;
}

/** Compresses off the main thread. The result can go into any number of zips. */
export async function compressFiles(library: Library, files: BundledFile[]): Promise<CompressedFile[]> {
  async function compress({ path, location, executable }: BundledFile): Promise<CompressedFile> {
    const bytes = await library.read(location);
    const deflated = await deflate(bytes, { level: ALREADY_COMPRESSED.test(path) ? 0 : 6 });
    return { path, executable, size: bytes.length, crc: crc32(bytes), deflated };
  }
  const compressed = [];
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    compressed.push(...(await Promise.all(files.slice(start, start + FILES_AT_ONCE).map(compress))));
  }
  return compressed;
}

/** A zip whose bytes depend only on the files' paths, bytes and modes. `folder` is '' or ends in a slash. */
export function writeZip(files: CompressedFile[], folder: string): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const { path, executable, size, crc, deflated } of files) {
    const entry: ZipInputFile = {
      filename: folder + path,
      size,
      crc,
      compression: DEFLATED,
      os: UNIX,
      attrs: (executable ? 0o100755 : 0o100644) * 2 ** 16,
      // A zip stores local time, so a date made in local time gives the same bytes in every zone.
      mtime: new Date(2000, 0, 1, 12),
    };
    zip.add(entry);
    entry.ondata?.(null, deflated, true);
  }
  zip.end();
  return Buffer.concat(chunks);
}
