import { rmSync } from 'node:fs';
import { attempt } from './cache-home.ts';
import {
  closePacks,
  nextPackPath,
  openPacks,
  readSlot,
  slotsOf,
  startPack,
  type Pack,
  type PackWriter,
  type Slot,
} from './pack.ts';

/** One kind of result, as a folder of packs. Entries stay on disk, since together they outweigh the library. */
export class KindStore {
  readonly #folder: string;
  readonly #packs: Pack[];
  #slots: Map<string, Slot>;
  /** The cost of each entry that this run read or wrote. */
  readonly #used = new Map<string, number>();
  #writer?: PackWriter;
  #isWritable = true;

  constructor(folder: string) {
    this.#folder = folder;
    this.#packs = openPacks(folder);
    this.#slots = slotsOf(this.#packs);
  }

  get(key: string): Uint8Array | undefined {
    const slot = this.#slots.get(key);
    const bytes = slot && readSlot(slot);
    if (bytes) this.#used.set(key, costOf(key, bytes.length));
    return bytes;
  }

  set(key: string, bytes: Uint8Array): void {
    const known = this.get(key);
    if (known && Buffer.compare(known, bytes) === 0) return;
    this.#slots.delete(key);
    if (!this.#isWritable) return;
    const slot = attempt(() => (this.#writer ??= startPack(this.#folder)).add(key, bytes));
    if (!slot) return this.#stopWriting();
    this.#slots.set(key, slot);
    this.#used.set(key, costOf(key, bytes.length));
  }

  /** Adds one pack of what is new, if anything is, and says whether it did. */
  close(): boolean {
    closePacks(this.#packs);
    const writer = this.#writer;
    if (!writer) return false;
    const demand = [...this.#used.values()].reduce((sum, cost) => sum + cost, 0);
    attempt(() => {
      writer.finish(nextPackPath(this.#folder), demand);
      compact(this.#folder, this.#used);
    });
    writer.discard();
    return true;
  }

  /** The disk may be full, and the command's own output needs the room more. */
  #stopWriting(): void {
    this.#isWritable = false;
    this.#writer?.discard();
    this.#writer = undefined;
    this.#slots = slotsOf(this.#packs);
  }
}

const MOST_PACKS = 16;
const SPARE_BYTES = 256 * 1024;

const sizeOf = (packs: Pack[]) => packs.reduce((sum, { size }) => sum + size, 0);

/**
 * Keeps one kind of result to about twice what the largest run used, in a few packs.
 * The measure is the largest run, so that a run on one skill evicts nothing that a whole one needs.
 */
function compact(folder: string, used: ReadonlyMap<string, number>): void {
  const packs = openPacks(folder);
  try {
    const demand = Math.max(...packs.map((pack) => pack.demand));
    if (sizeOf(packs) > 2 * demand + SPARE_BYTES) {
      replace(folder, packs, mostWanted(slotsOf(packs), used, demand), demand);
    } else if (packs.length > MOST_PACKS) {
      const recent = recentSmallPacks(packs);
      replace(folder, recent, slotsOf(recent), demand);
    }
  } finally {
    closePacks(packs);
  }
}

/** What an entry costs on disk, with its row in the table. */
const costOf = (key: string, length: number) => key.length + length + 32;

/** What this run used, and then the newest of the rest. */
function mostWanted(slots: Map<string, Slot>, used: ReadonlyMap<string, number>, bytes: number) {
  let room = bytes - [...used.values()].reduce((sum, cost) => sum + cost, 0);
  const fits = (key: string, { length }: Slot) => (room -= costOf(key, length)) >= 0;
  const newestFirst = [...slots].reverse().filter(([key, slot]) => used.has(key) || fits(key, slot));
  return new Map(newestFirst.reverse());
}

/** An older pack joins in only once the newer ones rival its size, so large packs are seldom copied. */
function recentSmallPacks(packs: Pack[]): Pack[] {
  const recent = packs.slice(MOST_PACKS / 2);
  for (const pack of packs.slice(0, MOST_PACKS / 2).reverse()) {
    if (pack.size > sizeOf(recent)) break;
    recent.unshift(pack);
  }
  return recent;
}

function replace(folder: string, packs: Pack[], slots: Map<string, Slot>, demand: number): void {
  const writer = startPack(folder);
  try {
    for (const [key, slot] of slots) {
      const bytes = readSlot(slot);
      if (bytes) writer.add(key, bytes);
    }
    writer.finish(nextPackPath(folder), demand);
  } finally {
    writer.discard();
  }
  for (const { path } of packs) rmSync(path, { force: true });
}
