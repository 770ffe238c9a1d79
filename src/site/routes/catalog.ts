import {
  CATALOG_ADDRESS,
  catalogAddress,
  collectionAddress,
  SKILLS_PER_PAGE,
  WHOLE_CATALOG_ADDRESS,
} from '../../publish/addresses.ts';
import { isInstallable } from '../../publish/installable.ts';
import { offersOf } from '../../publish/marketplace/offers.ts';
import type { RouteKind } from '../../publish/route.ts';
import { MOST_TOPICS } from '../../search/topics/candidate.ts';
import { topicsOf } from '../../search/topics/topics.ts';
import type { RenderedDocument } from '../documents/render-document.ts';
import { filtersOf, type Filter } from '../pages/facets.ts';
import { introductionOf } from '../pages/introduction.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { pluginCategories, type PluginCategory } from '../pages/plugin-card.ts';
import { publishedCommands, type Commands } from '../pages/plugin-install.ts';
import { recentSkills, type RecentSkill } from '../pages/recent-skills.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import { topicCard, type TopicCard } from '../pages/topic-card.ts';
import type { Site } from '../site.ts';

export interface CatalogPage extends Page {
  kind: 'Catalog';
  skills: SkillRow[];
  /** In the whole library. */
  skillCount: number;
  filters: Filter[];
  /** Whether git knows when any skill changed. */
  hasDates: boolean;
  /** Unset on the page that lists every skill of a library of several pages. */
  pageNumber?: number;
  pageCount: number;
  introduction?: RenderedDocument;
  /** Only the first page has these. */
  topics: TopicCard[];
  topicCount: number;
  recent: RecentSkill[];
  collections: { title: string; description?: string; href: string; skillCount: number; tokens: number }[];
  plugins: PluginCategory[];
  /** True where most skills are in plugins. Otherwise topics come first. */
  leadsWithPlugins: boolean;
  offersInstall: boolean;
  /** Set where the whole library is published as one plugin. */
  asPlugin?: Commands;
}

const PLUGINS_PER_CATEGORY = 3;

export const catalogRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { skills } = site.library;
    const pageCount = Math.max(1, Math.ceil(skills.length / SKILLS_PER_PAGE));
    const whole = offersOf(site.library).find(({ plugin, collection }) => !plugin && !collection);
    const inPlugins = new Set(site.library.plugins.flatMap((plugin) => plugin.skills));
    let filters: Filter[] | undefined;

    function page(title: string, pageNumber?: number): PagePlan<CatalogPage> {
      const isHome = pageNumber === 1;
      const topics = isHome ? topicsOf(site.library) : [];
      const shown = pageNumber
        ? skills.slice((pageNumber - 1) * SKILLS_PER_PAGE, pageNumber * SKILLS_PER_PAGE)
        : skills;
      return {
        kind: 'Catalog',
        title,
        section: '',
        skills: shown.map((skill) => skillRow(site, skill)),
        skillCount: skills.length,
        filters: (filters ??= filtersOf(skills, site.library)),
        hasDates: skills.some((skill) => site.lastUpdated(skill.files)),
        pageNumber,
        pageCount,
        topics: topics.slice(0, MOST_TOPICS).map((topic) => topicCard(site, topic)),
        topicCount: topics.length,
        recent: isHome ? recentSkills(site) : [],
        collections: (isHome ? site.collections : []).map((collection) => ({
          title: collection.title,
          description: collection.description,
          href: site.addresses.href(collectionAddress(collection)),
          skillCount: collection.skills.length,
          tokens: collection.tokens,
        })),
        plugins: isHome ? pluginCategories(site, PLUGINS_PER_CATEGORY) : [],
        leadsWithPlugins: inPlugins.size > skills.length / 2,
        offersInstall: isHome && skills.some(isInstallable),
        asPlugin: isHome && whole ? publishedCommands(site, whole) : undefined,
      };
    }

    const home = async () => ({ ...page(site.title, 1), ...(await introductionOf(site)) });
    const twin = async () => ({ ...page('Skills', 1), canonicalHref: site.addresses.base });
    const routes = [
      pageRoute<CatalogPage>(site, '', home),
      site.catalogAddress === CATALOG_ADDRESS
        ? pageRoute<CatalogPage>(site, CATALOG_ADDRESS, home)
        : // With no `address`, it stays out of the sitemap, which lists the home page.
          { ...pageRoute<CatalogPage>(site, CATALOG_ADDRESS, twin), address: undefined },
      ...Array.from({ length: pageCount - 1 }, (_, at) =>
        pageRoute<CatalogPage>(site, catalogAddress(at + 2), () => page(`Skills, page ${at + 2}`, at + 2)),
      ),
    ];
    if (pageCount > 1)
      routes.push(pageRoute<CatalogPage>(site, WHOLE_CATALOG_ADDRESS, () => page('Every skill')));
    return routes;
  },
};
