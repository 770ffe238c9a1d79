import { rmSync } from 'node:fs';
import { closePacks, nextPackPath, openPacks, startPack } from './pack-folder.ts';
import { readSlot, slotsOf, type Pack, type Slot } from './pack.ts';

const MOST_PACKS = 16;
const SPARE_BYTES = 256 * 1024;

const sizeOf = (packs: Pack[]) => packs.reduce((sum, { size }) => sum + size, 0);

/**
 * Keeps one kind of result to about twice what the largest run used, in a few packs.
 * The measure is the largest run, so that a run on one skill evicts nothing that a whole one needs.
 */
export function compact(folder: string, used: ReadonlyMap<string, number>): void {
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
export const costOf = (key: string, length: number) => key.length + length + 32;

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
