import {
  CATALOG_ADDRESS,
  catalogAddress,
  collectionAddress,
  SKILLS_ADDRESS,
  SKILLS_PER_PAGE,
  WHOLE_CATALOG_ADDRESS,
} from '../../publish/addresses.ts';
import { isInstallable } from '../../publish/installable.ts';
import { offersOf } from '../../publish/marketplace/offers.ts';
import type { RouteKind } from '../../publish/route.ts';
import { topicsOf } from '../../search/topics/topics.ts';
import type { RenderedDocument } from '../documents/render-document.ts';
import { filtersOf, type Filter } from '../pages/facets.ts';
import { introductionOf } from '../pages/introduction.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { pluginCard, type PluginCard } from '../pages/plugin-card.ts';
import { publishedCommands, type Commands } from '../pages/plugin-install.ts';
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
  /** Set where a guide, which has a title of its own, is the introduction. */
  introductionTitle?: string;
  home?: Home;
}

/** What only the first page has. */
interface Home {
  /** The largest. */
  topics: TopicCard[];
  topicCount: number;
  collections: { title: string; description?: string; href: string; skillCount: number; tokens: number }[];
  /** The library's own that have the most skills. */
  plugins: PluginCard[];
  pluginCount: number;
  offersInstall: boolean;
  /** Set where the whole library is published as one plugin. */
  asPlugin?: Commands;
}

/** Few enough that the skills begin on a phone's second screen at the latest. */
const MOST_TOPICS = 8;
const MOST_PLUGINS = 6;

export const catalogRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { skills } = site.library;
    const pageCount = Math.max(1, Math.ceil(skills.length / SKILLS_PER_PAGE));
    let filters: Filter[] | undefined;

    function page(title: string, pageNumber?: number): PagePlan<CatalogPage> {
      const home = pageNumber === 1 ? homeOf(site) : undefined;
      const shown = pageNumber
        ? skills.slice((pageNumber - 1) * SKILLS_PER_PAGE, pageNumber * SKILLS_PER_PAGE)
        : skills;
      filters ??= filtersOf(skills, site.library);
      return {
        kind: 'Catalog',
        title,
        section: '',
        skills: shown.map((skill) => skillRow(site, skill)),
        skillCount: skills.length,
        filters: filters.map((filter) => ({
          ...filter,
          isShownElsewhere: !!home && filter.name === 'topic',
        })),
        hasDates: skills.some((skill) => site.lastUpdated(skill.files)),
        pageNumber,
        pageCount,
        home,
      };
    }

    const first = async () => ({ ...page(site.title, 1), ...(await introductionOf(site)) });
    const canonicalHref = site.addresses.href(site.catalogAddress);
    // With no `address`, it stays out of the sitemap, which lists the page that it repeats.
    const twin = (address: string) => ({
      ...pageRoute<CatalogPage>(site, address, () => ({ ...page('Skills', 1), canonicalHref })),
      address: undefined,
    });
    const routes = [
      pageRoute<CatalogPage>(site, '', first),
      site.catalogAddress === CATALOG_ADDRESS
        ? pageRoute<CatalogPage>(site, CATALOG_ADDRESS, first)
        : twin(CATALOG_ADDRESS),
      twin(SKILLS_ADDRESS),
      ...Array.from({ length: pageCount - 1 }, (_, at) =>
        pageRoute<CatalogPage>(site, catalogAddress(at + 2), () => page(`Skills, page ${at + 2}`, at + 2)),
      ),
    ];
    if (pageCount > 1)
      routes.push(pageRoute<CatalogPage>(site, WHOLE_CATALOG_ADDRESS, () => page('Every skill')));
    return routes;
  },
};

const largest = <Item extends { skills: unknown[] }>(items: Item[], count: number) =>
  items.toSorted((left, right) => right.skills.length - left.skills.length).slice(0, count);

function homeOf(site: Site): Home {
  const { library, addresses } = site;
  const topics = topicsOf(library);
  const ownPlugins = library.plugins.filter(({ remote }) => !remote);
  const whole = offersOf(library).find(({ plugin, collection }) => !plugin && !collection);
  return {
    topics: largest(topics, MOST_TOPICS).map((topic) => topicCard(site, topic)),
    topicCount: topics.length,
    collections: site.collections.map((collection) => ({
      title: collection.title,
      description: collection.description,
      href: addresses.href(collectionAddress(collection)),
      skillCount: collection.skills.length,
      tokens: collection.tokens,
    })),
    plugins: largest(ownPlugins, MOST_PLUGINS).map((plugin) => pluginCard(site, plugin)),
    pluginCount: library.plugins.length,
    offersInstall: library.skills.some(isInstallable),
    asPlugin: whole && publishedCommands(site, whole),
  };
}
