/** Calls `compute` the first time only. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

/** Calls `compute` once for each key. */
export function remembered<Key, Value>(
  compute: (key: Key) => Value,
  values: Store<NoInfer<Key>, NoInfer<Value>> = new Map<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = compute(key)));
    return value as Value;
  };
}

/** Calls `compute` once for each object, and forgets the result along with the object. */
export const oncePer = <Key extends object, Value>(compute: (key: Key) => Value) =>
  remembered(compute, new WeakMap());

/** As `oncePer`, for each key that is asked of the object. */
export function oncePerKey<Owner extends object, Key, Value>(compute: (owner: Owner, key: Key) => Value) {
  const valuesOf = oncePer((owner: Owner) => remembered((key: Key) => compute(owner, key)));
  return (owner: Owner, key: Key) => valuesOf(owner)(key);
}

/** Turns a field into one that is worked out when it is first read. */
export function defineLazily<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  compute: () => Holder[Key],
): void {
  Object.defineProperty(holder, key, { enumerable: true, get: once(compute) });
}
