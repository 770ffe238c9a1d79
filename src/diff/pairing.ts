/** Pairs items by the first of the keys that they share. Each of the rest stands alone. */
export function pairedBy<Item>(
  earlier: Item[],
  later: Item[],
  keys: ((item: Item) => string | undefined)[],
): { before?: Item; after?: Item }[] {
  const [gone, come] = [new Set(earlier), new Set(later)];
  const pairs = keys.flatMap((keyOf) => {
    const byKey = new Map([...gone].map((item) => [keyOf(item), item]));
    byKey.delete(undefined);
    return [...come].flatMap((after) => {
      const before = byKey.get(keyOf(after));
      return before && gone.delete(before) && come.delete(after) ? { before, after } : [];
    });
  });
  return [...pairs, ...[...gone].map((before) => ({ before })), ...[...come].map((after) => ({ after }))];
}

/** What a text is made of, such as its words or lines, each with a weight. */
export type Parts = Map<string, number>;

/** A part that this many candidates have says nothing about which is meant, and would make pairing quadratic. */
const MOST_HOLDERS = 200;

const weightOf = (parts: Parts) => [...parts.values()].reduce((sum, weight) => sum + weight, 0);

/** Pairs items that share at least half their weight, the most alike first and each item once. */
export function pairAlike<Item>(
  lefts: Item[],
  rights: Item[],
  partsOf: (item: Item) => Parts,
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  if (lefts.length === 0 || rights.length === 0) return pairs;
  const holders = new Map<string, { right: Item; weight: number }[]>();
  for (const right of rights) {
    const parts = partsOf(right);
    const holder = { right, weight: weightOf(parts) };
    for (const part of parts.keys()) {
      const known = holders.get(part) ?? [];
      if (known.length < MOST_HOLDERS) holders.set(part, [...known, holder]);
    }
  }

  const candidates = lefts.flatMap((left) => {
    const parts = partsOf(left);
    const shared = new Map<{ right: Item; weight: number }, number>();
    for (const [part, weight] of parts)
      for (const holder of holders.get(part) ?? []) shared.set(holder, (shared.get(holder) ?? 0) + weight);
    const own = weightOf(parts);
    return [...shared]
      .map(([{ right, weight }, common]) => ({ left, right, score: (2 * common) / (own + weight) }))
      .filter(({ score }) => score >= 0.5);
  });
  const taken = new Set<Item>();
  for (const { left, right } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(left) || taken.has(right)) continue;
    pairs.set(left, right);
    taken.add(right);
  }
  return pairs;
}
