import { posix } from 'node:path';
import type { ContentCache } from '../../cache/content-cache.ts';
import { guideLocations, guidesOf, isMdx } from '../../library/guides.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Finding } from '../../model/finding.ts';
import type { Addresses } from '../../publish/addresses.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { siteWarning, warnOf } from '../../publish/warning-messages.ts';
import { problemWords } from '../../validate/problem-words.ts';
import { documentFromHtml } from './from-html.ts';
import { BUILT_IN_GUIDES, type Guide } from './guide.ts';

/** The library's own guides, then the built-in ones that none of them replaces. */
export async function findGuides(
  library: PublishedLibrary,
  addresses: Addresses,
  { cache, mdx }: { cache: ContentCache; mdx?: boolean },
): Promise<{ guides: Guide[]; warnings: Finding[] }> {
  const { found, nested } = guideLocations(library);
  const withCode = found.filter(isMdx);
  const compiledGuides =
    mdx && withCode.length > 0
      ? await (await import('./compile-mdx.ts')).compileMdxGuides(library, withCode, addresses, cache)
      : undefined;

  const guides: Guide[] = [];
  const warnings: Finding[] = [];
  for (const { location, slug, document } of guidesOf(library, mdx ?? false)) {
    const { compiled, failure } = compiledGuides?.get(location) ?? {};
    const [stated, description] = await headOf(document);
    const heading = compiled ? documentFromHtml(compiled.html).title?.text : openingHeading(document);
    const title = stated ?? heading ?? posix.parse(location).name;
    guides.push({ slug, title, description, location, document, compiled, failure });
    if (failure)
      warnings.push(siteWarning({ messageId: 'mdx-failed', values: { location, failure } }, location));
    const { problem } = document;
    if (problem)
      warnings.push(
        siteWarning(
          { messageId: 'unparsed-guide', values: { location, ...problemWords(problem) } },
          location,
        ),
      );
  }
  warnings.push(...warnOf('mdx-guide', mdx ? [] : withCode), ...warnOf('nested-guide', nested));
  const builtIn = BUILT_IN_GUIDES.filter(({ slug }) => !guides.some((guide) => guide.slug === slug));
  return { guides: [...guides, ...builtIn], warnings };
}

/** Comments, such as a licence or a linter's switch, may come before it. */
function openingHeading({ text, blocks, headings: [heading] }: MarkdownDocument): string | undefined {
  const first = blocks.find(({ start }) => !text.startsWith('<!--', start));
  return (heading?.depth === 1 && heading.start === first?.start && heading.text.trim()) || undefined;
}

/** gray-matter is loaded only for a library that has guides. */
async function headOf({ text }: MarkdownDocument): Promise<(string | undefined)[]> {
  const { frontmatterData } = await import('../../markdown/frontmatter-data.ts');
  const { title, description } = frontmatterData(text);
  return [title, description].map((value) => (typeof value === 'string' && value.trim()) || undefined);
}
