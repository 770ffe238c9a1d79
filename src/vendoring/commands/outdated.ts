import { SkillsiteError } from '../../model/errors.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import { parseManifest } from '../../pins/manifest.ts';
import { eachSource, withScratchFetcher, type FetchOptions } from '../../sources/fetch/fetcher.ts';
import { isOutdated, movementOf, type Movement } from '../../sources/pin/movement.ts';
import { readIfPresent } from '../../sources/store/on-disk.ts';
import { noManifest, VENDOR_REMEDIES } from '../workspace.ts';
import { latestPin } from '../../sources/fetch/fetch-source.ts';
import { newcomersOf, type Newcomers } from '../plan/newcomers.ts';

export type SourceStanding = {
  name: string;
  slug: string;
  origin: string;
  track: string | null;
  follow: boolean;
} & (
  | ({ status: 'current' | 'outdated'; new: Newcomers } & Movement)
  /** It could not be asked, so nothing is known of it. */
  | { status: 'failed'; pin: string; error: string; hint: string }
);

/** Asks each source whether it has moved or has a newer tag, and what is new there. Writes nothing in the library. */
export async function outdated(root: string, options: FetchOptions): Promise<SourceStanding[]> {
  const manifest = readIfPresent(root, MANIFEST_FILE);
  if (!manifest) throw noManifest(root);
  const sources = parseManifest(manifest);
  const answers = await withScratchFetcher({ ...options, root, remedies: VENDOR_REMEDIES }, (fetcher) =>
    eachSource(sources, async (source) => {
      const movement = await movementOf(fetcher, source);
      const [tag] = movement.newerTags ?? [];
      const newest = tag === undefined ? movement.latest : await latestPin(fetcher, source, tag);
      const none = { skills: [], plugins: [], compared: true };
      return { ...movement, new: newest === source.pin ? none : await newcomersOf(fetcher, source, newest) };
    }),
  );
  return sources.flatMap((source, at): SourceStanding[] => {
    const { name, slug, address: origin, pin, follow } = source;
    const about = { name, slug, origin, track: (source.kind === 'git' && source.track) || null, follow };
    const answer = answers[at];
    if (answer instanceof SkillsiteError)
      return [{ ...about, status: 'failed', pin, error: answer.message, hint: answer.hint }];
    return answer ? [{ ...about, status: isOutdated(answer) ? 'outdated' : 'current', ...answer }] : [];
  });
}
