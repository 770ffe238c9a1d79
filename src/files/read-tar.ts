import { gunzipSync } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { codeOf } from '../model/errors.ts';
import { limits } from '../model/limits.ts';
import { checkTotals, type ArchiveEntry } from './archive-entry.ts';

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Takes a plain tar too: a server that labels a tar.gz as gzip-encoded has it unzipped on the way. */
export function readTar(archive: Buffer): ArchiveEntry[] {
  const tar = isGzip(archive) ? gunzip(archive) : archive;
  // The parser would unzip a second layer by itself, with no limit.
  if (isGzip(tar) || tar.toString('latin1', 257, 262) !== 'ustar')
    throw new Error('it is not a tar.gz or zip archive');

  const read: { entry: ReadEntry; chunks: Buffer[] }[] = [];
  let finished = false;
  const parser = new Parser({ strict: true, zstd: false, brotli: false });
  parser.on('entry', (entry: ReadEntry) => {
    const chunks: Buffer[] = [];
    checkTotals(read.push({ entry, chunks }), 0);
    entry.on('data', (chunk) => chunks.push(chunk));
  });
  parser.on('eof', () => (finished = true)).end(tar);
  if (!finished) throw new Error('it is cut short');

  return read.flatMap(({ entry: { type, path, linkpath = '', mode = 0 }, chunks }): ArchiveEntry[] => {
    if (type === 'Directory') return [];
    if (type === 'SymbolicLink') return [{ kind: 'link', path, target: linkpath }];
    if (type === 'Link') return [{ kind: 'hard-link', path, target: linkpath }];
    if (type !== 'File' && type !== 'OldFile') throw new Error(`${path} is not a plain file`);
    return [{ kind: 'file', path, bytes: Buffer.concat(chunks), executable: (mode & 0o100) !== 0 }];
  });
}

function gunzip(archive: Buffer): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: limits.archiveBytes });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') checkTotals(0, Infinity);
    throw error;
  }
}
