import pMap from 'p-map';
import { SkillsiteError } from '../../model/errors.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import { parseManifest } from '../../pins/manifest.ts';
import { withScratchFetcher, type FetchOptions } from '../../sources/fetch/fetcher.ts';
import { isOutdated, movementOf, type Movement } from '../../sources/pin/movement.ts';
import { readIfPresent } from '../../sources/store/on-disk.ts';
import { noManifest, VENDOR_REMEDIES } from '../workspace.ts';

export type SourceStanding = { name: string; slug: string; origin: string; track: string | null } & (
  | ({ status: 'current' | 'outdated' } & Movement)
  /** It could not be asked, so nothing is known of it. */
  | { status: 'failed'; pin: string; error: string; hint: string }
);

/** Asks each source whether it has moved or has a newer tag. Writes nothing in the library. */
export async function outdated(root: string, options: FetchOptions): Promise<SourceStanding[]> {
  const manifest = readIfPresent(root, MANIFEST_FILE);
  if (!manifest) throw noManifest(root);
  return withScratchFetcher({ ...options, root, remedies: VENDOR_REMEDIES }, (fetcher) =>
    pMap(
      parseManifest(manifest),
      async (source): Promise<SourceStanding> => {
        const { name, slug, address: origin, pin } = source;
        const about = { name, slug, origin, track: (source.kind === 'git' && source.track) || null };
        try {
          const movement = await movementOf(fetcher, source);
          return { ...about, status: isOutdated(movement) ? 'outdated' : 'current', ...movement };
        } catch (error) {
          if (!(error instanceof SkillsiteError)) throw error;
          return { ...about, status: 'failed', pin, error: error.message, hint: error.hint };
        }
      },
      { concurrency: 4 },
    ),
  );
}
