import { guideAddress, GUIDES_ADDRESS } from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import type { RenderedDocument } from '../documents/render-document.ts';
import { guideBody, guideStylePath } from '../guides/guide-body.ts';
import { INDEX_GUIDE } from '../guides/guide.ts';
import { pageRoute, type Card, type Page } from '../pages/page.ts';
import type { Site } from '../site.ts';

export interface GuidesPage extends Page {
  kind: 'Guides';
  guides: Card[];
}

export interface GuidePage extends Page {
  kind: 'Guide';
  body: RenderedDocument;
  /** The guide's own description, where the page's may be the site's. */
  lead?: string;
  editHref?: string;
  next?: Card;
}

export const guideRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { guides, addresses } = site;
    const section = GUIDES_ADDRESS;
    const listed = guides.filter(({ slug }) => slug !== INDEX_GUIDE);
    const links = listed.map(({ slug, title, description }) => ({
      name: title,
      description,
      href: addresses.href(guideAddress(slug)),
    }));
    const assets = new Map(guides.flatMap(({ compiled }) => compiled?.assets ?? []));
    return [
      ...Array.from(assets, ([path, bytes]) => ({ path, plan: () => ready(bytes) })),
      pageRoute<GuidesPage>(site, section, () => ({
        kind: 'Guides',
        title: 'Guides',
        section,
        guides: links,
      })),
      ...guides.flatMap((guide) => {
        const style = guideStylePath(guide);
        const page = pageRoute<GuidePage>(site, guideAddress(guide.slug), async () => ({
          kind: 'Guide',
          title: guide.title,
          description: guide.description,
          section,
          styleHref: style && addresses.href(style),
          body: await guideBody(site, guide),
          lead: guide.description,
          editHref: guide.location && site.sourceOf('edit', guide.location),
          next: links[listed.indexOf(guide) + 1],
        }));
        return style ? [page, { path: style, plan: () => ready(guide.compiled?.css ?? '') }] : page;
      }),
    ];
  },
};
