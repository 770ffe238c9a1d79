/** Calls `compute` the first time only. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Calls `compute` once for each key. Give a WeakMap to forget a result along with its key. */
export function remembered<Key, Value>(
  compute: (key: Key) => Value,
  values: Store<NoInfer<Key>, NoInfer<Value>> = new Map<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = compute(key)));
    return value;
  };
}

/** Turns a field into one that is worked out when it is first read. */
export function defineLazily<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  compute: () => Holder[Key],
): void {
  Object.defineProperty(holder, key, { enumerable: true, get: once(compute) });
}
