import { openCache } from '../../cache/open-cache.ts';
import type { Fact } from '../../model/facts.ts';
import type { Library } from '../../model/library.ts';
import { positionAt } from '../../model/position.ts';
import { guideAddress } from '../../publish/addresses.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { guideFiles, guideSlugs, readGuide } from './guide-files.ts';
import { linksToFiles, linkToAddress } from './guide-links.ts';

/** Adds a fact for each link of a guide that leads to no file and no address, which only the route table can tell. */
export async function withGuideFacts(library: Library): Promise<Library> {
  if (guideFiles(library).found.length === 0) return library;
  const published = publishedLibrary(library);
  const slugs = guideSlugs(guideFiles(published).found);
  const facts: Fact[] = [];
  let hasFile: ((path: string) => boolean) | undefined;
  for (const [location, slug] of slugs) {
    const document = await readGuide(published, location);
    for (const { kind, value, start, target } of linksToFiles(published, location, document)) {
      if (target.kind !== 'missing') continue;
      hasFile ??= await filesOfSite(library, [...slugs.values()]);
      if (linkToAddress(value, guideAddress(slug), hasFile)) continue;
      const position = positionAt(document.text, start);
      facts.push({
        kind: 'guide-link',
        location,
        position,
        isImage: kind === 'image',
        value,
        target: target.location,
      });
    }
  }
  return facts.length > 0 ? { ...library, facts: [...library.facts, ...facts] } : library;
}

/** What the site has when it is built with its address and with `--mdx`. No guide's code runs. */
async function filesOfSite(library: Library, slugs: string[]): Promise<(path: string) => boolean> {
  const { openSite } = await import('../open-site.ts');
  // A fault in these stops a build, but is no reason for `validate` to fail.
  const config = { ...library.config, logo: undefined, logoDark: undefined, customCss: [] };
  const site = await openSite(
    { library: { ...library, config }, findings: [], diagnostics: [] },
    { library: '.', site: 'https://example.com', base: '/' },
    {},
    openCache('.', { enabled: false }),
  );
  return (path) => slugs.some((slug) => path === `${guideAddress(slug)}index.html`) || site.hasFile(path);
}
