import {
  CATALOG_ADDRESS,
  catalogAddress,
  collectionAddress,
  SKILLS_ADDRESS,
  SKILLS_PER_PAGE,
  WHOLE_CATALOG_ADDRESS,
} from '../../publish/addresses.ts';
import { formatCount, plural } from '../../model/text.ts';
import { isInstallable } from '../../publish/installable.ts';
import { offersOf } from '../../publish/marketplace/offers.ts';
import type { RouteKind } from '../../publish/route.ts';
import { topicsOf } from '../../search/topics/topics.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import { filtersOf, type Filter } from '../pages/facets.ts';
import { pageRoute, type Card, type Page, type PagePlan } from '../pages/page.ts';
import { pluginCard } from '../pages/plugin-card.ts';
import { publishedCommands, type Commands } from '../pages/plugin-install.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import { topicCard, type TopicCard } from './topic.ts';
import type { Site } from '../site.ts';
import { excludeMatcher } from '../../library/path-matcher.ts';
import { readDocument } from '../../markdown/read-document.ts';
import type { Planned } from '../../publish/recipe.ts';
import { guideBody, guideStylePath } from '../guides/guide-body.ts';
import { guideDestinations } from '../guides/guide-destinations.ts';
import { INDEX_GUIDE } from '../guides/guide.ts';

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
  collections: Card[];
  /** The library's own that have the most skills. */
  plugins: Card[];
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
          isShownElsewhere: filter.name === 'topic' && !!home?.topics.length,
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
    // A single topic is no way to browse, so it is left to the filters.
    topics: largest(topics, topics.length > 1 ? MOST_TOPICS : 0).map((topic) => topicCard(site, topic)),
    topicCount: topics.length,
    collections: site.collections.map((collection) => ({
      name: collection.title,
      description: collection.description,
      href: addresses.href(collectionAddress(collection)),
      contents: [
        plural(collection.skills.length, 'skill'),
        `${formatCount(collection.tokens)} tokens always loaded`,
      ],
    })),
    plugins: largest(ownPlugins, MOST_PLUGINS).map((plugin) => pluginCard(site, plugin)),
    pluginCount: library.plugins.length,
    offersInstall: library.skills.some(isInstallable),
    asPlugin: whole && publishedCommands(site, whole),
  };
}

/** Every reader loads the home page, and few open the part that holds the screenshots. */
const README_IMAGE_BYTES = 32 * 1024;

/** The guide named `index`, else the README with all but its opening folded away. */
async function introductionOf(
  site: Site,
): Promise<{ introduction?: Planned<RenderedDocument>; introductionTitle?: string; styleHref?: string }> {
  const { library, addresses } = site;
  const guide = site.guides.find(({ slug }) => slug === INDEX_GUIDE);
  if (guide) {
    const style = guideStylePath(guide);
    return {
      introduction: await guideBody(site, guide),
      introductionTitle: guide.title === INDEX_GUIDE ? undefined : guide.title,
      styleHref: style && addresses.href(style),
    };
  }
  const location = [...library.locations].find((each) => /^readme\.(md|markdown)$/i.test(each));
  if (!location || excludeMatcher(library.config.exclude)(location)) return {};
  const document = readDocument(await library.read(location));
  const destinations = await guideDestinations(site, { location, document, address: '' }, README_IMAGE_BYTES);
  return { introduction: renderDocument(document, destinations, 'folded', site.transform) };
}
