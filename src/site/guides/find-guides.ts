import { posix } from 'node:path';
import { pathMatcher } from '../../library/path-matcher.ts';
import { readDocument, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { PublishedLibrary } from '../../publish/published-library.ts';
import { limits } from '../../model/limits.ts';
import { slugDispenser } from '../../model/text.ts';
import { toValidName } from '../../model/skill-name.ts';
import type { Finding } from '../../model/finding.ts';
import type { Addresses } from '../../publish/addresses.ts';
import type { ContentCache } from '../../cache/content-cache.ts';
import { siteWarning, warnOf } from '../../publish/warning-messages.ts';
import { renderDocument } from '../documents/render-document.ts';
import { BUILT_IN_GUIDES, type Guide } from './guide.ts';
import { guideLinker } from './guide-links.ts';

/** The library's own guides, then the built-in ones that none of them replaces. */
export async function findGuides(
  library: PublishedLibrary,
  addresses: Addresses,
  { cache, mdx }: { cache: ContentCache; mdx?: boolean },
): Promise<{ guides: Guide[]; warnings: Finding[] }> {
  const isExcluded = pathMatcher(library.config.exclude);
  const written = [...library.locations].filter(
    (location) => library.hasConfigFile && /^guides\/.+\.mdx?$/i.test(location) && !isExcluded(location),
  );
  const found = written.filter((location) => posix.dirname(location) === 'guides');
  const nested = written.filter((location) => posix.dirname(location) !== 'guides');
  const withCode = found.filter((location) => /x$/i.test(location));
  const unique = slugDispenser();
  const slugs = new Map(
    found
      .filter((location) => mdx || !withCode.includes(location))
      .map((location) => [location, unique(toValidName(posix.parse(location).name))]),
  );
  const compiled =
    mdx && withCode.length > 0 ? await compile(library, withCode, addresses, cache) : undefined;
  const destinationsOf = guideLinker(library, addresses, slugs);

  const guides: Guide[] = [];
  const warnings: Finding[] = [];
  for (const [location, slug] of slugs) {
    const document = readGuide(await library.read(location));
    const destinations = await destinationsOf(location, document);
    const body =
      compiled?.get(location)?.(destinations) ?? (await renderDocument(document, destinations).value(cache));
    const [title, description] = await headOf(document);
    guides.push({ slug, title: title ?? body.title?.text ?? slug, description, location, body });
    const { problem } = document;
    if (problem)
      warnings.push(siteWarning({ messageId: 'unparsed-guide', values: { location, ...problem } }, location));
  }
  warnings.push(...warnOf('mdx-guide', mdx ? [] : withCode), ...warnOf('nested-guide', nested));
  const builtIn = BUILT_IN_GUIDES.filter(({ slug }) => !guides.some((guide) => guide.slug === slug));
  return { guides: [...guides, ...builtIn], warnings };
}

async function compile(
  library: PublishedLibrary,
  locations: string[],
  addresses: Addresses,
  cache: ContentCache,
) {
  const { compileMdxGuides } = await import('./compile-mdx.ts');
  return compileMdxGuides(library, locations, addresses, cache);
}

function readGuide(bytes: Uint8Array): MarkdownDocument {
  if (bytes.length <= limits.markdownBytes) return readDocument(bytes);
  return unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
}

/** gray-matter is loaded only for a library that has guides. */
async function headOf({ text }: MarkdownDocument): Promise<(string | undefined)[]> {
  const { frontmatterData } = await import('../../markdown/frontmatter-data.ts');
  const { title, description } = frontmatterData(text);
  return [title, description].map((value) => (typeof value === 'string' && value.trim()) || undefined);
}
