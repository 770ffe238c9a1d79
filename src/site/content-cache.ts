import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';

export type CacheEntries = Map<string, Uint8Array>;

/** Results by the content that they were made from. Only those used in a run are offered to the next. */
export class ContentCache {
  readonly used: CacheEntries = new Map();
  readonly #earlier: CacheEntries;

  constructor(earlier: CacheEntries = new Map()) {
    this.#earlier = earlier;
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
    const bytes = this.used.get(key) ?? this.#earlier.get(key);
    if (bytes) this.used.set(key, bytes);
    return bytes && (deserialize(bytes) as Result);
  }

  #keep<Result>(key: string, result: Result): Result {
    this.used.set(key, serialize(result));
    return result;
  }
}

function keyOf(inputs: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest('base64');
}
