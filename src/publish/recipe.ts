// An output is described before it is made, so that its hash is known without the work of making it.
import type { ContentCache } from '../cache/content-cache.ts';
import { sha256 } from '../model/hashes.ts';

/** Collects the pending parts of the data that is being turned into JSON. */
let parts: Pending<unknown>[] = [];

/** A value that is not made yet. Equal hashes mean equal values. */
export class Pending<Value> {
  readonly #findHash: () => string | Promise<string>;
  #hash?: string | Promise<string>;
  readonly value: (cache: ContentCache) => Promise<Value>;

  constructor(findHash: () => string | Promise<string>, value: (cache: ContentCache) => Promise<Value>) {
    this.#findHash = findHash;
    this.value = value;
  }

  hash(): string | Promise<string> {
    return (this.#hash ??= this.#findHash());
  }

  toJSON() {
    return { '\0pending': parts.push(this) };
  }
}

/** Data in which any part may still be pending. */
export type Planned<Data> =
  | Pending<Data>
  | (Data extends Uint8Array
      ? never
      : Data extends object
        ? { [Key in keyof Data]: Planned<Data[Key]> }
        : Data);

interface RecipeOptions {
  /** Keeps results in the cache, for work that is slower than reading its result. */
  cached?: boolean;
  /** Keeps the result in memory, for a small one that many outputs share. Others last only until memory is freed. */
  held?: boolean;
}

const names = new Set<string>();

/**
 * Names a step from plain data to a result. Call it at the top of a module, where `make` can see no library: its
 * input is then all that it knows, and the input is what is hashed, so the hash cannot miss anything.
 */
export function recipe<Input, Result>(
  name: string,
  make: (input: Input) => Result | Promise<Result>,
  { cached, held }: RecipeOptions = {},
): (input: Planned<Input>) => Pending<Result> {
  if (names.has(name)) throw new Error(`Two recipes are named "${name}".`);
  names.add(name);
  return (input) => {
    let recent: { deref(): Promise<Result> | undefined } | undefined;
    const run = async (cache: ContentCache) => make((await complete(input, cache)) as Input);
    const recall = async (cache: ContentCache) =>
      cache.remember([name, await pending.hash()], () => run(cache));
    const pending: Pending<Result> = new Pending(
      () => hashOf(name, input),
      (cache) => {
        const result = recent?.deref() ?? (cached ? recall(cache) : run(cache));
        recent = held ? { deref: () => result } : new WeakRef(result);
        return result;
      },
    );
    return pending;
  };
}

/** Text or bytes that are already at hand. */
export function ready<Value extends string | Uint8Array>(content: Value): Pending<Value> {
  return new Pending(
    () => sha256(content),
    async () => content,
  );
}

/** Data that many outputs share. It is hashed once. */
export function shared<Data>(data: Planned<Data>): Pending<Data> {
  return new Pending(
    () => hashOf('shared', data),
    async (cache) => (await complete(data, cache)) as Data,
  );
}

async function hashOf(name: string, data: unknown): Promise<string> {
  const found: Pending<unknown>[] = (parts = []);
  let text = `${name}\n${JSON.stringify(data)}`;
  for (const part of found) text += await part.hash();
  return sha256(text);
}

/** A copy with each pending part made. It refuses what JSON would drop, since the hash could not see that change. */
async function complete(data: unknown, cache: ContentCache): Promise<unknown> {
  const waiting: (() => Promise<unknown>)[] = [];
  function copy(value: unknown, put: (made: unknown) => void): void {
    if (value instanceof Pending) return void waiting.push(() => value.value(cache).then(put));
    if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return put(value);
    if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) {
      throw new Error(`A recipe takes plain data, not a ${value.constructor?.name}.`);
    }
    const result = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    for (const key of Object.keys(result)) copy(result[key], (made) => (result[key] = made));
    put(result);
  }
  let whole: unknown;
  copy(data, (made) => (whole = made));
  // One at a time, so that an index of every archive does not hold them all in memory.
  for (const make of waiting) await make();
  return whole;
}
