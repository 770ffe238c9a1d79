// A pack is one file: the entries' bytes, then a JSON table of where they lie, then the table's length.
import { fstatSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** Where an entry's bytes lie. */
export interface Slot {
  descriptor: number;
  start: number;
  length: number;
  checksum: number;
}

type Row = [key: string, start: number, length: number, checksum: number];

const FOOTER_BYTES = 8;

/** Undefined where the bytes are not those that were written. */
export function readSlot({ descriptor, start, length, checksum }: Slot): Buffer | undefined {
  const bytes = Buffer.allocUnsafeSlow(length);
  const isWhole = readSync(descriptor, bytes, 0, length, start) === length && crc32(bytes) === checksum;
  return isWhole ? bytes : undefined;
}

/** Empty where the table is damaged, or was written under another `stamp`. */
export function readTable(descriptor: number, stamp: string): Map<string, Slot> {
  const end = fstatSync(descriptor).size - FOOTER_BYTES;
  const footer = Buffer.alloc(FOOTER_BYTES);
  if (end > 0) readSync(descriptor, footer, 0, FOOTER_BYTES, end);
  const [length, checksum] = [footer.readUInt32LE(0), footer.readUInt32LE(4)];
  const bytes =
    length > 0 && length <= end && readSlot({ descriptor, start: end - length, length, checksum });
  const table = bytes ? (JSON.parse(bytes.toString()) as { stamp: string; rows: Row[] }) : undefined;
  const rows = table?.stamp === stamp ? table.rows : [];
  return new Map(
    rows.map(([key, start, length, checksum]) => [key, { descriptor, start, length, checksum }]),
  );
}

/** Appends to a file that starts empty. */
export class PackWriter {
  readonly #descriptor: number;
  readonly #rows: Row[] = [];
  #size = 0;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  add(key: string, bytes: Uint8Array): Slot {
    const slot = {
      descriptor: this.#descriptor,
      start: this.#size,
      length: bytes.length,
      checksum: crc32(bytes),
    };
    writeFileSync(this.#descriptor, bytes);
    this.#size += bytes.length;
    this.#rows.push([key, slot.start, slot.length, slot.checksum]);
    return slot;
  }

  writeTable(stamp: string): void {
    const table = Buffer.from(JSON.stringify({ stamp, rows: this.#rows }));
    const footer = Buffer.alloc(FOOTER_BYTES);
    footer.writeUInt32LE(table.length, 0);
    footer.writeUInt32LE(crc32(table), 4);
    writeFileSync(this.#descriptor, Buffer.concat([table, footer]));
  }
}
