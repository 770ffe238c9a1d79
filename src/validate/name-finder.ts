import { closest } from '../model/text.ts';

/** The most names that one misspelling is compared with, so that the cost of many grows only with their number. */
const MOST_COMPARED = 200;

/** Returns a function that gives the item whose name `typed` is most likely a misspelling of. */
export function nameFinder<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
): (typed: string) => Item | undefined {
  const byName = new Map<string, Item>();
  for (const item of items) if (!byName.has(nameOf(item))) byName.set(nameOf(item), item);
  const names = [...byName.keys()];
  const candidatesFor = names.length > MOST_COMPARED ? sharingAPiece(names) : () => names;
  return (typed) => {
    const meant = closest(typed, candidatesFor(typed.toLowerCase()));
    return meant === undefined ? undefined : byName.get(meant);
  };
}

/** Two edits leave one of any three pieces of a word whole, so only the names that hold its rarest three can match. */
function sharingAPiece(names: string[]): (typed: string) => string[] {
  const indexes = new Map<number, Map<string, string[]>>();
  function holdersOfRarest(typed: string, size: number): string[][] {
    const index = indexes.get(size) ?? byPiece(names, size);
    indexes.set(size, index);
    const holders = Array.from(
      { length: Math.floor(typed.length / size) },
      (_, piece) => index.get(typed.slice(piece * size, (piece + 1) * size)) ?? [],
    );
    return holders.sort((left, right) => left.length - right.length).slice(0, 3);
  }
  const total = (holders: string[][]) => holders.reduce((sum, { length }) => sum + length, 0);
  return (typed) => {
    let size = Math.max(1, Math.min(4, Math.floor(typed.length / 3)));
    let best = holdersOfRarest(typed, size);
    // Where names share a long prefix, three pieces of the rest are found only among shorter ones.
    while (total(best) > MOST_COMPARED && --size > 1) {
      const shorter = holdersOfRarest(typed, size);
      if (total(shorter) < total(best)) best = shorter;
    }
    return best.flatMap((some) => some.slice(0, MOST_COMPARED)).slice(0, MOST_COMPARED);
  };
}

function byPiece(names: string[], size: number): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const name of names) {
    const lower = name.toLowerCase();
    for (let at = 0; at + size <= lower.length; at++) {
      const piece = lower.slice(at, at + size);
      const holders = index.get(piece) ?? [];
      index.set(piece, holders);
      if (holders.at(-1) !== name) holders.push(name);
    }
  }
  return index;
}
