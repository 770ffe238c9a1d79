import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { sha256 } from '../model/hashes.ts';
import { isAnotherProcess } from '../files/other-process.ts';
import { codeFingerprint } from './stamp.ts';
import type { CacheStore } from './content-cache.ts';
import { PackWriter, readSlot, readTable, type Slot } from './pack.ts';

const MILLISECONDS_KEPT = 14 * 24 * 60 * 60 * 1000;

const digest = (text: string) => sha256(text).slice(0, 32);

/** A cache that cannot be read or written costs only speed, so its faults are not errors. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A library's cache. Entries stay on disk, since together they are several times the library's size. */
export class StoredCache implements CacheStore {
  /** Undefined for a user with no home, as in some containers. */
  readonly #file?: string;
  readonly #stamp = digest(codeFingerprint());
  readonly #descriptors: number[] = [];
  readonly #slots: Map<string, Slot>;
  readonly #used = new Set<string>();
  /** Takes this run's new entries. It has no name, so however the run ends nothing of it is left. */
  #spool?: PackWriter;

  constructor(library: string) {
    // Outside the library, so that a pull request cannot plant pages in it.
    const home = process.env.XDG_CACHE_HOME || attempt(() => join(homedir(), '.cache'));
    const file = (this.#file = home && join(home, 'skillsite', 'builds', digest(resolve(library))));
    const stored = file ? attempt(() => readTable(this.#open(file, 'r'), this.#stamp)) : undefined;
    this.#slots = stored ?? new Map<string, Slot>();
    this.#spool = attempt(() => {
      const path = join(tmpdir(), `skillsite-${randomUUID()}`);
      const descriptor = this.#open(path, 'wx+');
      rmSync(path);
      return new PackWriter(descriptor);
    });
  }

  get(key: string): Uint8Array | undefined {
    const slot = this.#slots.get(key);
    this.#used.add(key);
    return slot && attempt(() => readSlot(slot));
  }

  set(key: string, bytes: Uint8Array): void {
    const slot = attempt(() => this.#spool?.add(key, bytes));
    if (slot) this.#slots.set(key, slot);
    else this.#spool = undefined;
  }

  /** Keeps for the next run only what this one used. */
  save(): void {
    const file = this.#file;
    if (!file) return this.close();
    const partial = `${file}.${process.pid}`;
    attempt(() => {
      mkdirSync(dirname(partial), { recursive: true, mode: 0o700 });
      removeStale(dirname(partial));
      const pack = new PackWriter(this.#open(partial, 'wx'));
      for (const key of this.#used) {
        const bytes = this.get(key);
        if (bytes) pack.add(key, bytes);
      }
      pack.writeTable(this.#stamp);
      // Windows replaces no file that is open.
      this.close();
      renameSync(partial, file);
    });
    this.close();
    attempt(() => rmSync(partial, { force: true }));
  }

  close(): void {
    this.#slots.clear();
    this.#spool = undefined;
    for (const descriptor of this.#descriptors.splice(0)) attempt(() => closeSync(descriptor));
  }

  #open(path: string, flags: string): number {
    const descriptor = openSync(path, flags, 0o600);
    this.#descriptors.push(descriptor);
    return descriptor;
  }
}

/** The caches of libraries no longer built, and what killed builds had half written. */
function removeStale(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, writer] = name.split('.');
    const age = Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const isAbandoned = writer !== undefined && !isAnotherProcess(Number(writer));
    if (isAbandoned || age > MILLISECONDS_KEPT) rmSync(join(folder, name), { force: true });
  }
}
