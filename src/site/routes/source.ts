import { posix } from 'node:path';
import { limits } from '../../model/limits.ts';
import { expandShorthand, webPageOf } from '../../model/repository-address.ts';
import { sourcesOf, type Skill, type UpstreamSource } from '../../model/skill.ts';
import { plural } from '../../model/text.ts';
import { BASE_LAYER_ADDRESS, sourceAddress, SOURCES_ADDRESS } from '../../publish/addresses.ts';
import { indexRoute } from '../../publish/agent-routes.ts';
import { isInstallable } from '../../publish/installable.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute, type Card, type Page, type PagePlan } from '../pages/page.ts';
import { pluginCard } from '../pages/plugin-card.ts';
import { skillRow, type MarkedRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface SourcesPage extends Page {
  kind: 'Sources';
  sources: Card[];
}

export interface SourcePage extends Page {
  kind: 'Source';
  source: Pick<UpstreamSource, 'origin' | 'pin' | 'track' | 'license' | 'owner'>;
  originHref?: string;
  pinHref?: string;
  licenseTexts: { name: string; text: string }[];
  offersInstall: boolean;
  plugins: Card[];
  skills: MarkedRow[];
  /** The names that it pins, but of which the library has no copy. */
  missing: string[];
}

const isFrom =
  ({ slug }: UpstreamSource) =>
  (other?: UpstreamSource) =>
    other?.slug === slug;

/** An override stands in for the source's own skill, as it does everywhere. */
function contentsOf({ library }: Site, source: UpstreamSource) {
  return {
    skills: library.skills.filter((skill) => sourcesOf(skill).some(isFrom(source))),
    plugins: library.plugins.filter(({ vendored }) => isFrom(source)(vendored?.source)),
  };
}

export const sourceRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { library, addresses } = site;
    if (library.upstream.length === 0) return [];
    const list = (): PagePlan<SourcesPage> => ({
      kind: 'Sources',
      title: 'Sources',
      section: SOURCES_ADDRESS,
      sources: library.upstream.map((source) => {
        const { name, slug, owner, license } = source;
        const { skills, plugins } = contentsOf(site, source);
        const facts = [
          plural(skills.length, 'skill'),
          plugins.length > 0 ? plural(plugins.length, 'plugin') : [],
          license ?? [],
        ];
        const href = addresses.href(sourceAddress(source));
        return { name, href, id: `source.${slug}`, description: owner, contents: facts.flat() };
      }),
    });
    const twin = () => ({ ...list(), canonicalHref: addresses.href(SOURCES_ADDRESS) });
    return [
      pageRoute<SourcesPage>(site, SOURCES_ADDRESS, list),
      { ...pageRoute<SourcesPage>(site, BASE_LAYER_ADDRESS, twin), address: undefined },
      ...library.upstream.flatMap((source) => [
        pageRoute<SourcePage>(site, sourceAddress(source), () => sourcePage(site, source)),
        indexRoute(library, sourceAddress(source), contentsOf(site, source).skills),
      ]),
    ];
  },
};

async function sourcePage(site: Site, source: UpstreamSource): Promise<PagePlan<SourcePage>> {
  const { name, origin, pin, track, license, owner } = source;
  const { skills, plugins } = contentsOf(site, source);
  const repository = pin.includes(':') ? undefined : webPageOf(expandShorthand(origin));
  const present = new Set(
    skills.flatMap((skill) => [skill, ...skill.overrides]).flatMap((skill) => [skill.name, skill.folderName]),
  );
  return {
    kind: 'Source',
    title: name,
    section: SOURCES_ADDRESS,
    source: { origin, pin, track, license, owner },
    originHref: repository ?? (/^https?:\/\//.test(origin) ? origin : undefined),
    pinHref: repository && `${repository}/commit/${pin}`,
    licenseTexts: await Promise.all(
      source.licenseFiles.map(async (location) => {
        const bytes = (await site.library.read(location)).subarray(0, limits.shownTextBytes);
        return { name: posix.basename(location), text: new TextDecoder().decode(bytes).trimEnd() };
      }),
    ),
    offersInstall: skills.some(isInstallable),
    plugins: plugins.map((plugin) => pluginCard(site, plugin)),
    skills: skills.map((skill) => ({ ...skillRow(site, skill), mark: markOf(skill) })),
    missing: source.skills.filter((skill) => !present.has(skill)),
  };
}

function markOf({ vendored }: Skill): MarkedRow['mark'] {
  if (!vendored) return { text: 'overridden' };
  return vendored.patch ? { text: 'patched' } : undefined;
}
