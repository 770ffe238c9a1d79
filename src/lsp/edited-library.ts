import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openCache } from '../cache/open-cache.ts';
import { openLibrary, type OpenLibrary } from '../library/open-library.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import type { AbsolutePath, LibraryPath } from '../model/paths.ts';
import { decodeUtf8 } from '../model/utf8.ts';
import { watchLibrary } from '../serve/watch.ts';
import { findingsIn, type Standard } from '../validate/validate.ts';

export type Check = { library: Library; findings: Finding[] } | { library?: undefined; error: unknown };

/** A library as it would be if the editor saved every file, checked again after each change. */
export class EditedLibrary {
  readonly folder: AbsolutePath;
  /** The text of each file that the editor has open. */
  readonly buffers = new Map<LibraryPath, string>();
  readonly #options: Standard;
  readonly #watching: Promise<() => void>;
  #onCheck: (check: Check) => void;
  /** Buffers that the open library has not seen yet, closed ones included. */
  readonly #edited = new Set<LibraryPath>();
  #saved: LibraryPath[] = [];
  #open?: OpenLibrary;
  #latest: Promise<Check>;
  #isQueued = false;

  constructor(folder: AbsolutePath, options: Standard, onCheck: (check: Check) => void) {
    this.folder = folder;
    this.#options = options;
    this.#onCheck = onCheck;
    // Not every editor watches files for its servers.
    this.#watching = watchLibrary(folder, this.#noticeSaved, (error) => this.#report({ error }));
    this.#latest = this.#watching.then(
      () => this.#check(),
      (error: unknown) => this.#report({ error }),
    );
  }

  /** The check that takes in every change so far. */
  get latest(): Promise<Check> {
    return this.#latest;
  }

  /** Nothing is reported after this. */
  close(): void {
    this.#onCheck = () => undefined;
    this.#watching.then(
      (stop) => stop(),
      () => undefined,
    );
  }

  /** Without `text`, the editor has closed the file. */
  edit(location: LibraryPath, text?: string): void {
    if (text === undefined) this.buffers.delete(location);
    else this.buffers.set(location, text);
    this.#edited.add(location);
    this.#queueCheck();
  }

  readonly #noticeSaved = (locations: LibraryPath[]) => {
    this.#saved = this.#saved.concat(locations);
    for (const location of locations) if (this.buffers.has(location)) this.#edited.add(location);
    this.#queueCheck();
  };

  /** Keystrokes that arrive during one check share the next. */
  #queueCheck(): void {
    if (!this.#isQueued) this.#latest = this.#latest.then(() => this.#check());
    this.#isQueued = true;
  }

  async #check(): Promise<Check> {
    this.#isQueued = false;
    try {
      const library = await this.#read();
      return this.#report({ library, findings: findingsIn(library, this.#options) });
    } catch (error) {
      return this.#report({ error });
    }
  }

  async #read(): Promise<Library> {
    this.#open ??= await openLibrary(this.folder, { allowEmpty: true, cache: openCache(this.folder) });
    const open = this.#open;
    const edited = [...this.#edited];
    this.#edited.clear();
    // A step that fails is taken in by the next, so only the last one's failure counts.
    for (const location of edited) {
      await open.edit(location, await this.#textToCheck(location)).catch(() => undefined);
    }
    return open.update(this.#saved.splice(0));
  }

  /** An editor's text hides a byte order mark and an encoding, both of which a save would keep. */
  async #textToCheck(location: LibraryPath): Promise<string | undefined> {
    const text = this.buffers.get(location);
    if (text === undefined) return undefined;
    const saved = await readFile(join(this.folder, location)).catch(() => Buffer.alloc(0));
    if (decodeUtf8(saved) === undefined) return undefined;
    return saved.toString('utf8', 0, 3) === '\ufeff' ? text.replace(/^\ufeff?/, '\ufeff') : text;
  }

  #report(check: Check): Check {
    this.#onCheck(check);
    return check;
  }
}
