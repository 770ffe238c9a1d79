import { attempt } from './attempt.ts';
import { compact, costOf } from './compact.ts';
import { closePacks, nextPackPath, openPacks, startPack } from './pack-folder.ts';
import { readSlot, slotsOf, type Pack, type PackWriter, type Slot } from './pack.ts';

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
