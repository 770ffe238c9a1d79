import { supportingFiles } from '../model/skill.ts';
import { escapeHtml } from '../model/text.ts';
import { agentFiles } from '../publish/agent-files.ts';
import { collectionAddress, skillAddress } from '../publish/routes.ts';
import type { PublishWarning } from '../publish/warnings.ts';
import { buildSearchIndex } from '../search/build-index.ts';
import * as routes from './addresses.ts';
import { catalogPages } from './pages/catalog-pages.ts';
import { filePage } from './pages/file-page.ts';
import type { PageBody } from './pages/page.ts';
import { skillPage } from './pages/skill-page.ts';
import { addPublicFiles } from './public-files.ts';
import type { FileMap, Site } from './site.ts';
import { loadTheme } from './theme-files.ts';

type MakePage = () => PageBody | Promise<PageBody>;

/** Every file of the site but the full-text index. */
export function siteFiles(site: Site): { files: FileMap; warnings: PublishWarning[] } {
  const { library, addresses } = site;
  const files: FileMap = new Map();
  const pages = pagesOf(site);
  for (const [address, make] of [...pages, [routes.NOT_FOUND_PATH, notFound] as const]) {
    const path = address === routes.NOT_FOUND_PATH ? address : `${address}index.html`;
    files.set(path, async () => (await loadTheme()).renderPage(site, { address, ...(await make()) }));
  }
  for (const [address, content] of site.assets.files) files.set(address, async () => content);
  files.set(routes.SEARCH_INDEX_PATH, async () => JSON.stringify(buildSearchIndex(library.skills)));
  if (addresses.origin) files.set('sitemap.xml', async () => sitemap([...pages.keys()], addresses));

  const forAgents = agentFiles(library, { base: addresses.base, site: addresses.origin });
  for (const [path, make] of forAgents.files) files.set(path, make);
  return { files, warnings: [...forAgents.warnings, ...addPublicFiles(library, files)] };
}

const notFound: MakePage = () => ({ kind: 'not-found', title: 'Page not found' });

function pagesOf(site: Site): Map<string, MakePage> {
  const pages = new Map<string, MakePage>();
  for (const [address, page] of catalogPages(site)) pages.set(address, () => page);
  for (const skill of site.library.skills) {
    pages.set(skillAddress(skill), () => skillPage(site, skill));
    for (const file of supportingFiles(skill)) {
      pages.set(site.addresses.fileAddress(skill, file), () => filePage(site, skill, file));
    }
  }
  for (const collection of site.collections) {
    const { title, description } = collection;
    pages.set(collectionAddress(collection), () => ({ kind: 'collection', title, description, collection }));
  }
  pages.set(routes.GUIDES_ADDRESS, () => ({ kind: 'guides', title: 'Guides' }));
  for (const guide of site.guides) {
    const { title, description } = guide;
    pages.set(routes.guideAddress(guide.slug), () => ({ kind: 'guide', title, description, guide }));
  }
  pages.set(routes.HEALTH_ADDRESS, () => ({ kind: 'health', title: 'Health' }));
  if (site.library.upstream.length > 0) {
    pages.set(routes.BASE_LAYER_ADDRESS, () => ({ kind: 'base-layer', title: 'Base layer' }));
  }
  return pages;
}

/** The protocol allows 50,000 addresses, so on a larger site it is supporting files that go unlisted. */
function sitemap(pages: string[], addresses: routes.Addresses): string {
  const isFile = (address: string) => Number(address.startsWith('files/'));
  const entries = pages
    .sort((left, right) => isFile(left) - isFile(right))
    .slice(0, 50_000)
    .map((address) => `<url><loc>${escapeHtml(addresses.absolute(address) ?? '')}</loc></url>\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
}
