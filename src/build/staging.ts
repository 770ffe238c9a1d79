import {
  existsSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { attempt } from '../cache/cache-home.ts';
import { codeOf, SkillsiteError } from '../model/errors.ts';
import type { Content } from '../publish/route.ts';
import { moveFolder, prune, removeTree } from './folders.ts';
import { writeMarker, type Marker } from './marker.ts';
import { describeFile, isSameFile, type WrittenFile } from './output-record.ts';
import { isAnotherProcess } from '../files/other-process.ts';
import { checkReplaceable } from './output-folder.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const prefixFor = (out: string) => `.${basename(out)}.skillsite-`;

/**
 * A site being written beside its folder, which two renames then swap in. Until then the last one stands.
 * The site that it replaces becomes the `spare`, from which the next build starts, so that it writes only what differs.
 */
export class Staging {
  readonly #out: string;
  readonly #spare?: string;
  readonly #folders = new Set<string>();
  readonly #kept = new Set<string>();
  readonly #hasPrevious: boolean;
  /** Made by the first file, so that a build with nothing to do writes nothing. */
  #work?: string;
  #isClosed = false;

  constructor(out: string, spare?: string) {
    this.#out = out;
    this.#spare = spare;
    this.#hasPrevious = existsSync(out);
  }

  /**
   * Starts from these files of the last site. Gives those that it could not take over, since they have been
   * replaced or the disk has no hard links.
   */
  keep(files: WrittenFile[]): Set<WrittenFile> {
    const [next, spare] = [`${this.#open()}/next`, this.#spare];
    const wanted = new Map(files.map((file) => [file.path, file]));
    const isInPlace = (file?: WrittenFile) => file && isSameFile(file, describeFile(next, file.path));
    // The spare is not trusted: a file stays only if it is the very one that the site has.
    if (spare) attempt(() => renameSync(spare, next));
    if (existsSync(next)) prune(next, (path) => Boolean(isInPlace(wanted.get(path))) && wanted.delete(path));
    for (const { path } of wanted.values()) {
      const place = this.#placeFor(path);
      attempt(() => linkSync(`${this.#out}/${path}`, place));
    }
    for (const { path } of files) this.#kept.add(path);
    return new Set([...wanted.values()].filter((file) => !isInPlace(file)));
  }

  write(path: string, content: Content): WrittenFile {
    const file = this.#placeFor(path);
    // Writing through a link would change the last site.
    if (this.#kept.delete(path)) rmSync(file, { force: true });
    if (!(this.#hasPrevious && linkIfSame(join(this.#out, path), file, content)))
      writeFileSync(file, content);
    return describeFile(`${this.#open()}/next`, path) as WrittenFile;
  }

  async swapIn(marker: Marker): Promise<void> {
    const [next, previous] = [join(this.#open(), 'next'), join(this.#open(), 'previous')];
    writeMarker(next, marker);
    do {
      checkReplaceable(this.#out);
      rmSync(previous, { recursive: true, force: true });
      moveFolder(this.#out, previous, this.#out);
      // Where another build got in between the renames, its site is the one to replace.
    } while (!moveFolder(next, this.#out, this.#out) && existsSync(next));
    if (!existsSync(this.#out)) return;
    const spare = this.#spare;
    if (spare)
      attempt(
        () => (mkdirSync(dirname(spare), { recursive: true, mode: 0o700 }), renameSync(previous, spare)),
      );
    // This only saves time: `close` removes what is left, and reports a failure.
    await removeTree(previous).catch(() => undefined);
  }

  close(): void {
    this.#isClosed = true;
    for (const signal of SIGNALS) process.off(signal, this.#interrupt);
    if (this.#work) clearAway(this.#work, this.#out);
  }

  #open(): string {
    if (this.#isClosed) throw new Error('The build has ended.');
    if (this.#work) return this.#work;
    for (const signal of SIGNALS) process.once(signal, this.#interrupt);
    this.#work = makeWorkFolder(this.#out);
    // The marker keeps a build that starts meanwhile from reading this one's files as skills.
    writeMarker(this.#work, { base: '/', files: [] });
    return this.#work;
  }

  #placeFor(path: string): string {
    const file = `${this.#open()}/next/${path}`;
    const folder = dirname(file);
    if (!this.#folders.has(folder)) mkdirSync(folder, { recursive: true });
    this.#folders.add(folder);
    return file;
  }

  readonly #interrupt = (signal: NodeJS.Signals) => {
    this.close();
    process.kill(process.pid, signal);
  };
}

function makeWorkFolder(out: string): string {
  try {
    mkdirSync(dirname(out), { recursive: true });
    return mkdtempSync(join(dirname(out), `${prefixFor(out)}${process.pid}-`));
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(codeOf(error) ?? '')) throw error;
    throw new SkillsiteError(
      `The site is made beside ${out}, but ${dirname(out)} cannot be written to.`,
      'Give --out a folder inside one that you can write to.',
    );
  }
}

/** Clears up after builds that were killed, and puts back a site that one had just moved aside. */
export function recoverOutput(out: string): void {
  const names = existsSync(dirname(out)) ? readdirSync(dirname(out)) : [];
  for (const name of names.filter((name) => name.startsWith(prefixFor(out)))) {
    const owner = /^(\d+)-\w{6}$/.exec(name.slice(prefixFor(out).length))?.[1];
    if (owner && !isAnotherProcess(Number(owner))) clearAway(join(dirname(out), name), out);
  }
}

/** A build replaces the whole folder, so it cannot be the one that the command runs in. */
export function checkNotInUse(out: string): void {
  if (/^\.\.($|[/\\])|^[a-z]:/i.test(relative(out, process.cwd()))) return;
  throw new SkillsiteError(
    `${out} is the current folder, or holds it.`,
    'Give --out a folder inside it, or run the command from elsewhere.',
  );
}

/** An unchanged file then keeps its date, for rsync and HTTP caches, and costs no blocks to write or free. */
function linkIfSame(previous: string, file: string, content: Content): boolean {
  try {
    // Linking comes first, since another build may replace the previous site at any moment.
    linkSync(previous, file);
    if (readFileSync(file).equals(Buffer.from(content))) return true;
  } catch {
    // The file is new, or this file system has no hard links.
  }
  rmSync(file, { force: true });
  return false;
}

function clearAway(work: string, out: string): void {
  if (!existsSync(out)) moveFolder(join(work, 'previous'), out, out);
  // The marker goes last, so that what an interrupted removal leaves is still never read as skills.
  for (const folder of ['next', 'previous', '.'])
    rmSync(join(work, folder), { recursive: true, force: true, maxRetries: 3 });
}
