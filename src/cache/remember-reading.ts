import type { FileSource } from '../files/file-source.ts';
import { messageOf } from '../model/errors.ts';
import { sha256 } from '../model/hashes.ts';
import type { CacheKey, ContentCache } from './content-cache.ts';

interface Reading<Result> {
  listing: string;
  /** The hash of each file as it was read, or why it could not be. */
  reads: [path: string, outcome: string][];
  result: Result;
}

/**
 * Remembers a result that depends only on `key` and on what `compute` sees of the source that it is given.
 * The result is reused while the listing is the same, and every file that was read has the same bytes.
 * `isStillTrue` can check anything else that the result speaks of.
 * No date is trusted: reading the files again costs little beside parsing them.
 */
export async function rememberReading<Result>(
  cache: ContentCache,
  key: CacheKey,
  source: FileSource,
  compute: (source: FileSource) => Promise<Result>,
  isStillTrue: (result: Result) => boolean = () => true,
): Promise<Result> {
  if (!cache.stamp) return compute(source);
  const listing = hashOfListing(source);
  const last = cache.get(key) as Reading<Result> | undefined;
  const mayHold = last?.listing === listing && isStillTrue(last.result);
  if (mayHold && (await readsTheSame(source, last.reads))) return last.result;

  const reads = new Map<string, Reading<Result>['reads'][number]>();
  async function read(path: string): Promise<Uint8Array> {
    const bytes = source.read(path);
    const outcome = await outcomeOf(bytes);
    reads.set(`${outcome} ${path}`, [path, outcome]);
    return bytes;
  }
  const result = await compute({ ...source, read });
  cache.set(key, { listing, reads: [...reads.values()], result } satisfies Reading<Result>);
  return result;
}

const outcomeOf = (bytes: Promise<Uint8Array>) => bytes.then(sha256, messageOf);

async function readsTheSame(source: FileSource, reads: Reading<unknown>['reads']): Promise<boolean> {
  for (const [path, outcome] of reads) if ((await outcomeOf(source.read(path))) !== outcome) return false;
  return true;
}

/** Takes in every field, so that one added later cannot be missed. */
function hashOfListing(source: FileSource): string {
  const plain = (_: string, value: unknown) =>
    value instanceof Map || value instanceof Set ? [...value] : value;
  return sha256(JSON.stringify(source, plain));
}
