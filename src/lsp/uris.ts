import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AbsolutePath } from '../model/paths.ts';

/** One path has many spellings as a URI, and an editor may know a file only by its own. */
export class Uris {
  readonly #given = new Map<AbsolutePath, string>();

  /** Undefined for a URI that names no file of this machine. */
  pathOf(uri: string): AbsolutePath | undefined {
    try {
      const path = resolve(fileURLToPath(uri));
      this.#given.set(path, uri.replace(/\/$/, ''));
      return path;
    } catch {
      return undefined;
    }
  }

  /** As the editor wrote it, or as it wrote the nearest folder above. */
  uriOf(path: AbsolutePath): string {
    const { href } = pathToFileURL(path);
    for (let above = path; above !== dirname(above); above = dirname(above)) {
      const given = this.#given.get(above);
      if (given) return given + href.slice(pathToFileURL(above).href.length);
    }
    return href;
  }
}
