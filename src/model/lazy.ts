/** Calls `compute` the first time only. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

/** Turns a field into one that is worked out when it is first read. */
export function defineLazily<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  compute: () => Holder[Key],
): void {
  Object.defineProperty(holder, key, { enumerable: true, get: once(compute) });
}
