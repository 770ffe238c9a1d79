import { listRefs, resolveRef } from '../../git/remote.ts';
import { shortPin } from '../../pins/manifest.ts';
import { latestPin, remoteOf, type PinnedPlace } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { newerTags } from './newer-tags.ts';

/** How a source stands to a pin. */
export interface Movement {
  pin: string;
  /** The pin that an update would take. */
  latest: string;
  moved: boolean;
  /** Newest first. Null unless the source follows a tag that is a version. */
  newerTags: string[] | null;
}

/** Asks a repository for its refs, or reads any other source again. */
export async function movementOf(
  fetcher: Fetcher,
  source: PinnedPlace & { track?: string },
): Promise<Movement> {
  const { pin, track } = source;
  if (source.kind !== 'git') {
    const latest = await latestPin(fetcher, source);
    return { pin, latest, moved: latest !== pin, newerTags: null };
  }
  const remote = remoteOf(fetcher, source);
  const refs = await listRefs(remote);
  const latest = await resolveRef(remote, track, refs);
  const tags = [...refs.keys()].flatMap((name) => /^refs\/tags\/(.+)/.exec(name)?.[1] ?? []);
  const tag = tags.find((name) => track === name || track === `refs/tags/${name}`);
  return { pin, latest, moved: latest !== pin, newerTags: (tag && newerTags(tag, tags)) || null };
}

export const isOutdated = ({ moved, newerTags }: Movement) => moved || Boolean(newerTags?.length);

/** Completes "The source …". */
export function describeMovement({ pin, latest, moved, newerTags }: Movement, track?: string): string {
  const [newest] = newerTags ?? [];
  const news = [
    moved && `has moved from ${shortPin(pin)} to ${shortPin(latest)}`,
    newest && `follows ${track}, and the newest tag is ${newest}`,
  ];
  return news.filter(Boolean).join(', and ') || `is up to date with ${track ?? shortPin(pin)}`;
}
