import type { FileSource } from '../files/file-source.ts';
import type { Library } from '../model/library.ts';
import { openLibrary, type OpenOptions } from './open-library.ts';

/** Opens a library for one reading. */
export async function loadLibrary(from: string | FileSource = '.', options?: OpenOptions): Promise<Library> {
  return (await openLibrary(from, options)).library;
}
