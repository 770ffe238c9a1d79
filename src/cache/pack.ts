// A pack is a file that never changes: its entries' bytes, a JSON table of them, and the table's length and checksum.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { isAnotherProcess } from '../files/other-process.ts';
import { attempt } from './cache-home.ts';

/** Where an entry's bytes lie. */
export interface Slot {
  descriptor: number;
  start: number;
  length: number;
  checksum: number;
}

export interface Pack {
  path: string;
  descriptor: number;
  size: number;
  /** How many bytes of this kind of result a run is known to have used. */
  demand: number;
  slots: Map<string, Slot>;
}

interface Table {
  demand: number;
  rows: [key: string, start: number, length: number, checksum: number][];
}

const FOOTER_BYTES = 8;

/** Undefined where the bytes are not those that were written. */
export function readSlot({ descriptor, start, length, checksum }: Slot): Buffer | undefined {
  const bytes = Buffer.allocUnsafeSlow(length);
  const isWhole = attempt(() => readSync(descriptor, bytes, 0, length, start)) === length;
  return isWhole && crc32(bytes) === checksum ? bytes : undefined;
}

/** A pack whose table is damaged has no entries. */
function openPack(path: string): Pack {
  const descriptor = openSync(path, 'r');
  const { size } = fstatSync(descriptor);
  const { demand = 0, rows = [] } = attempt(() => readTable(descriptor, size - FOOTER_BYTES)) ?? {};
  const slots = new Map<string, Slot>();
  for (const [key, start, length, checksum] of rows) slots.set(key, { descriptor, start, length, checksum });
  return { path, descriptor, size, demand, slots };
}

/** Where packs share a key, the later one counts. */
export const slotsOf = (packs: Pack[]) => new Map(packs.flatMap(({ slots }) => [...slots]));

function readTable(descriptor: number, end: number): Table | undefined {
  const footer = Buffer.alloc(FOOTER_BYTES);
  readSync(descriptor, footer, 0, FOOTER_BYTES, end);
  const [length, checksum] = [footer.readUInt32LE(0), footer.readUInt32LE(4)];
  const bytes = length <= end ? readSlot({ descriptor, start: end - length, length, checksum }) : undefined;
  return bytes && (JSON.parse(bytes.toString()) as Table);
}

/** Writes under a name that readers pass over, so that a pack is there whole or not at all. */
export class PackWriter {
  readonly #path: string;
  readonly #descriptor: number;
  readonly #rows: Table['rows'] = [];
  #size = 0;
  #isOpen = true;

  constructor(partialPath: string) {
    this.#path = partialPath;
    this.#descriptor = openSync(partialPath, 'wx+', 0o600);
  }

  add(key: string, bytes: Uint8Array): Slot {
    const [start, checksum] = [this.#size, crc32(bytes)];
    writeFileSync(this.#descriptor, bytes);
    this.#size += bytes.length;
    this.#rows.push([key, start, bytes.length, checksum]);
    return { descriptor: this.#descriptor, start, length: bytes.length, checksum };
  }

  finish(path: string, demand: number): void {
    const table = Buffer.from(JSON.stringify({ demand, rows: this.#rows } satisfies Table));
    const footer = Buffer.alloc(FOOTER_BYTES);
    footer.writeUInt32LE(table.length, 0);
    footer.writeUInt32LE(crc32(table), 4);
    writeFileSync(this.#descriptor, Buffer.concat([table, footer]));
    this.#close();
    renameSync(this.#path, path);
  }

  /** Does nothing to a finished pack. */
  discard(): void {
    attempt(() => this.#close());
    attempt(() => rmSync(this.#path, { force: true }));
  }

  #close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    closeSync(this.#descriptor);
  }
}

const PACK = /^(\d{12})-\w+\.pack$/;
const PARTIAL = /^\w+\.(\d+)\.partial$/;

const uniqueName = () => randomUUID().slice(0, 8);
const namesIn = (folder: string) => attempt(() => readdirSync(folder).sort()) ?? [];

/** Oldest first. An open pack stays readable even if another command removes it. */
export function openPacks(folder: string): Pack[] {
  const names = namesIn(folder).filter((name) => PACK.test(name));
  return names.flatMap((name) => attempt(() => openPack(join(folder, name))) ?? []);
}

export function closePacks(packs: Pack[]): void {
  for (const { descriptor } of packs) attempt(() => closeSync(descriptor));
}

/** Also clears away what killed commands had half written. */
export function startPack(folder: string): PackWriter {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of namesIn(folder)) {
    const writer = PARTIAL.exec(name)?.[1];
    if (writer && !isAnotherProcess(Number(writer))) rmSync(join(folder, name), { force: true });
  }
  return new PackWriter(join(folder, `${uniqueName()}.${process.pid}.partial`));
}

/** A path that sorts after every pack in the folder. */
export function nextPackPath(folder: string): string {
  const last = namesIn(folder).findLast((name) => PACK.test(name)) ?? '';
  const number = Number(PACK.exec(last)?.[1] ?? 0) + 1;
  return join(folder, `${String(number).padStart(12, '0')}-${uniqueName()}.pack`);
}
