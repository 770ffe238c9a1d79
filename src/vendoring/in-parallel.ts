/** Maps a few items at a time, in order. After a failure no more are started, and it waits for those that were. */
export async function inParallel<Item, Result>(
  items: Item[],
  map: (item: Item) => Promise<Result>,
  width = 8,
): Promise<Result[]> {
  const results: Result[] = [];
  const faults: unknown[] = [];
  const queue = items.entries();
  async function work(): Promise<void> {
    for (const [index, item] of queue) {
      if (faults.length > 0) return;
      await map(item).then(
        (result) => (results[index] = result),
        (error: unknown) => faults.push(error),
      );
    }
  }
  await Promise.all(Array.from({ length: width }, work));
  if (faults.length > 0) throw faults[0];
  return results;
}
