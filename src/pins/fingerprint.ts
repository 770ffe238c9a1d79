import type { FileSource } from '../files/file-source.ts';
import type { Files, MemoryFile } from '../model/memory-files.ts';
import { sha256 } from '../model/hashes.ts';
import { compareText } from '../model/text.ts';
import type { LockedFile } from './lock.ts';

/** Text with LF line ends. Like git, it takes a file with a NUL for binary and leaves it alone. */
export function withLf(bytes: Uint8Array): Uint8Array {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (!buffer.includes('\r\n') || buffer.includes(0)) return bytes;
  return Buffer.from(buffer.toString('latin1').replace(/(?<!\r)\r+\n/g, '\n'), 'latin1');
}

/** The inverse of `withLf`, for a file whose every line ends in CRLF. */
export function withCrlf(bytes: Uint8Array): Uint8Array {
  return Buffer.from(Buffer.from(withLf(bytes)).toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
}

export function fingerprint(path: string, { bytes, executable }: MemoryFile): LockedFile {
  const file: LockedFile = { path, mode: executable ? '755' : '644', sha256: sha256(bytes) };
  const normal = withLf(bytes);
  return normal === bytes ? file : { ...file, sha256Lf: sha256(normal) };
}

/** Line ends do not count, since a checkout may convert them either way. */
export function sameContent(left: LockedFile, right: LockedFile): boolean {
  return (left.sha256Lf ?? left.sha256) === (right.sha256Lf ?? right.sha256);
}

/** Modes do not count where the disk keeps none. */
export function sameMode(left: LockedFile, right: LockedFile, disk: Pick<FileSource, 'modeless'>): boolean {
  return disk.modeless || left.mode === right.mode;
}

export function fingerprints(files: Files): LockedFile[] {
  return [...files]
    .map(([path, file]) => fingerprint(path, file))
    .sort((a, b) => compareText(a.path, b.path));
}

/** The same paths, modes and bytes. Both lists are sorted. */
export function identical(left: LockedFile[], right: LockedFile[]): boolean {
  const key = (files: LockedFile[]) =>
    files.map(({ path, mode, sha256 }) => `${mode} ${sha256} ${path}`).join('\n');
  return key(left) === key(right);
}
