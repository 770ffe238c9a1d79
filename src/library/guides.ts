import { posix } from 'node:path';
import type { Library } from '../model/library.ts';
import type { MarkdownFile } from '../model/skill.ts';
import { toValidName } from '../model/skill-name.ts';
import { slugDispenser } from '../model/text.ts';
import { excludeMatcher } from './path-matcher.ts';

export const BUILT_IN_GUIDE_SLUGS = ['how-skills-work', 'installing', 'three-tiers'] as const;

export const isMdx = (location: string) => /\.mdx$/i.test(location);

/** The files of `guides/`. Without a config file that folder belongs to some other tool, and is left alone. */
export function guideLocations({
  config,
  hasConfigFile,
  locations,
}: Pick<Library, 'config' | 'hasConfigFile' | 'locations'>) {
  const isExcluded = excludeMatcher(config.exclude);
  const written = hasConfigFile
    ? [...locations].filter((location) => /^guides\/.+\.mdx?$/i.test(location) && !isExcluded(location))
    : [];
  return {
    found: written.filter((location) => posix.dirname(location) === 'guides'),
    nested: written.filter((location) => posix.dirname(location) !== 'guides'),
  };
}

/** Each guide with its slug. A published library lacks the location of a private one. */
export function guidesOf({ guides, locations }: Library, mdx = true): (MarkdownFile & { slug: string })[] {
  const unique = slugDispenser();
  return guides
    .filter(({ location }) => locations.has(location) && (mdx || !isMdx(location)))
    .map((guide) => ({ ...guide, slug: unique(toValidName(posix.parse(guide.location).name)) }));
}
