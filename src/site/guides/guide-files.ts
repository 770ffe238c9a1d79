import { posix } from 'node:path';
import { pathMatcher } from '../../library/path-matcher.ts';
import { readDocument, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Library } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import { toValidName } from '../../model/skill-name.ts';
import { slugDispenser } from '../../model/text.ts';

export const isMdx = (location: string) => /\.mdx$/i.test(location);

/** The files of `guides/`. Without a config file that folder belongs to some other tool, and is left alone. */
export function guideFiles({ config, hasConfigFile, locations }: Library) {
  const isExcluded = pathMatcher(config.exclude);
  const written = hasConfigFile
    ? [...locations].filter((location) => /^guides\/.+\.mdx?$/i.test(location) && !isExcluded(location))
    : [];
  return {
    found: written.filter((location) => posix.dirname(location) === 'guides'),
    nested: written.filter((location) => posix.dirname(location) !== 'guides'),
  };
}

/** By location. */
export function guideSlugs(locations: string[]): Map<string, string> {
  const unique = slugDispenser();
  return new Map(locations.map((location) => [location, unique(toValidName(posix.parse(location).name))]));
}

export async function readGuide(library: Library, location: string): Promise<MarkdownDocument> {
  const bytes = await library.read(location);
  if (bytes.length <= limits.markdownBytes) return readDocument(bytes);
  return unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
}
