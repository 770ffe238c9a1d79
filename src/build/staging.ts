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
import { codeOf, SkillsiteError } from '../model/errors.ts';
import type { Content } from '../site/site.ts';
import { writeMarker } from './marker.ts';
import { isAnotherProcess } from '../files/other-process.ts';
import { checkReplaceable } from './output-folder.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const prefixFor = (out: string) => `.${basename(out)}.skillsite-`;

/** A site being written beside its folder, which two renames then swap in. Until then the last one stands. */
export class Staging {
  /** The size of each file written so far. */
  readonly sizes = new Map<string, number>();
  readonly #out: string;
  readonly #work: string;
  readonly #folders = new Set<string>();
  readonly #hasPrevious: boolean;
  #isClosed = false;

  constructor(out: string) {
    this.#out = out;
    this.#hasPrevious = existsSync(out);
    this.#work = makeWorkFolder(out);
    for (const signal of SIGNALS) process.once(signal, this.#interrupt);
  }

  write(path: string, content: Content): void {
    if (this.#isClosed) throw new Error('The build has ended.');
    // The marker keeps a build that starts meanwhile from reading this one's files as skills.
    if (this.sizes.size === 0) writeMarker(this.#work, { base: '/', files: [] });
    const file = join(this.#work, 'next', path);
    if (!this.#folders.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    this.#folders.add(dirname(file));
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    if (!(this.#hasPrevious && linkIfSame(join(this.#out, path), file, bytes))) writeFileSync(file, bytes);
    this.sizes.set(path, bytes.length);
  }

  swapIn(base: string): void {
    const [next, previous] = [join(this.#work, 'next'), join(this.#work, 'previous')];
    writeMarker(next, { base, files: [...this.sizes.keys()].sort() });
    do {
      checkReplaceable(this.#out);
      rmSync(previous, { recursive: true, force: true });
      move(this.#out, previous);
      // Where another build got in between the renames, its site is the one to replace.
    } while (!move(next, this.#out) && existsSync(next));
  }

  close(): void {
    this.#isClosed = true;
    for (const signal of SIGNALS) process.off(signal, this.#interrupt);
    clearAway(this.#work, this.#out);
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
function linkIfSame(previous: string, file: string, bytes: Uint8Array): boolean {
  try {
    // Linking comes first, since another build may replace the previous site at any moment.
    linkSync(previous, file);
    if (readFileSync(file).equals(bytes)) return true;
  } catch {
    // The file is new, or this file system has no hard links.
  }
  rmSync(file, { force: true });
  return false;
}

function clearAway(work: string, out: string): void {
  if (!existsSync(out)) move(join(work, 'previous'), out);
  // The marker goes last, so that what an interrupted removal leaves is still never read as skills.
  for (const folder of ['next', 'previous', '.'])
    rmSync(join(work, folder), { recursive: true, force: true, maxRetries: 3 });
}

/** False where there is nothing to move, or a site is in the way. */
function move(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(codeOf(error) ?? '')) return false;
    if (!['EBUSY', 'EXDEV'].includes(codeOf(error) ?? '')) throw error;
    throw new SkillsiteError(
      `${from} is a mount point or is in use, so it cannot be replaced.`,
      'Give --out a folder inside it.',
    );
  }
}
