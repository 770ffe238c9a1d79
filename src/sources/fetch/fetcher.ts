import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import { SkillsiteError } from '../../model/errors.ts';
import type { Snapshot } from './snapshot.ts';

export interface FetchOptions {
  offline: boolean;
  /** Seconds that a fetch may stay silent. */
  timeout: number;
  /** Takes progress and warnings. */
  tell(text: string): void;
}

/** All that fetching needs from the command that it serves. */
export interface Fetcher extends FetchOptions {
  /** Relative addresses start here, and its git settings may rewrite an address. */
  root: string;
  /** A folder for temporary repositories, which the caller removes. */
  scratch: string;
  /** For messages: what the user runs to review a source's changes, and to drop skills, and the file that lists them. */
  remedies: { review: string; remove: string; manifest: string };
  /** What has been fetched so far, by address and pin. */
  snapshots: Map<string, Promise<Snapshot>>;
}

export async function withFetcher<Result>(
  settings: Omit<Fetcher, 'snapshots'>,
  work: (fetcher: Fetcher) => Promise<Result>,
): Promise<Result> {
  const snapshots = new Map<string, Promise<Snapshot>>();
  try {
    return await work({ ...settings, snapshots });
  } finally {
    for (const fetched of await Promise.allSettled(snapshots.values()))
      if (fetched.status === 'fulfilled') await fetched.value.close?.();
  }
}

/** For a command that only looks, and so may write nothing under `root`. */
export async function withScratchFetcher<Result>(
  settings: Omit<Fetcher, 'snapshots' | 'scratch'>,
  work: (fetcher: Fetcher) => Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), 'skillsite-'));
  try {
    return await withFetcher({ ...settings, scratch }, work);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

const SOURCES_AT_ONCE = 8;

/** Works on the sources side by side. One that fails gives its error, and holds back no other. */
export async function eachSource<Source, Result>(
  sources: Source[],
  work: (source: Source) => Promise<Result>,
): Promise<(Result | SkillsiteError)[]> {
  const attempt = (source: Source) =>
    work(source).catch((error: unknown) => {
      if (error instanceof SkillsiteError) return error;
      throw error;
    });
  return pMap(sources, attempt, { concurrency: SOURCES_AT_ONCE });
}

/** As `eachSource`, but fails with the first source that does, once none is at work. */
export async function everySource<Source, Result>(
  sources: Source[],
  work: (source: Source) => Promise<Result>,
): Promise<Result[]> {
  return (await eachSource(sources, work)).map((result) => {
    if (result instanceof SkillsiteError) throw result;
    return result;
  });
}
