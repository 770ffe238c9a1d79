import { guideAddress, GUIDES_ADDRESS } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import type { Guide } from '../guides/guide.ts';
import { librarySummary, type LibrarySummary } from '../pages/library-summary.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import type { Site } from '../site.ts';

interface GuideLink {
  title: string;
  description?: string;
  href: string;
}

export interface GuidesPage extends Page {
  kind: 'Guides';
  guides: GuideLink[];
}

export interface GuidePage extends Page {
  kind: 'Guide';
  guide: Guide;
  /** Set for a built-in guide, which speaks of the library. */
  library?: LibrarySummary;
  editHref?: string;
  next?: GuideLink;
}

export const guideRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { guides, addresses } = site;
    const section = GUIDES_ADDRESS;
    const links = guides.map(({ slug, title, description }) => ({
      title,
      description,
      href: addresses.href(guideAddress(slug)),
    }));
    let summary: LibrarySummary | undefined;
    return [
      pageRoute<GuidesPage>(site, section, () => ({
        kind: 'Guides',
        title: 'Guides',
        section,
        guides: links,
      })),
      ...guides.map((guide, at) =>
        pageRoute<GuidePage>(site, guideAddress(guide.slug), () => ({
          kind: 'Guide',
          title: guide.title,
          description: guide.description,
          section,
          guide,
          library: guide.body ? undefined : (summary ??= librarySummary(site)),
          editHref: guide.location && addresses.inRepository('edit', guide.location),
          next: links[at + 1],
        })),
      ),
    ];
  },
};
