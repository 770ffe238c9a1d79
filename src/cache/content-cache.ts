import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';

export interface CacheStore {
  get(key: string): Uint8Array | undefined;
  set(key: string, bytes: Uint8Array): void;
}

/** Results by the content that they were made from. With no store it remembers nothing. */
export class ContentCache {
  readonly #store?: CacheStore;

  constructor(store?: CacheStore) {
    this.#store = store;
  }

  /** `inputs` must hold everything that `compute` depends on, its own name first. */
  remember<Result>(inputs: (string | Uint8Array)[], compute: () => Result): Result {
    const key = keyOf(inputs);
    return this.#recall<Result>(key) ?? this.#keep(key, compute());
  }

  async rememberAsync<Result>(
    inputs: (string | Uint8Array)[],
    compute: () => Promise<Result>,
  ): Promise<Result> {
    const key = keyOf(inputs);
    return this.#recall<Result>(key) ?? this.#keep(key, await compute());
  }

  #recall<Result>(key: string): Result | undefined {
    const bytes = this.#store?.get(key);
    return bytes && (deserialize(bytes) as Result);
  }

  #keep<Result>(key: string, result: Result): Result {
    this.#store?.set(key, serialize(result));
    return result;
  }
}

function keyOf(inputs: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest('base64');
}
