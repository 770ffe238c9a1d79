import { SkillsiteError } from '../../model/errors.ts';
import { guideAddress, collectionAddress, skillAddress } from '../../publish/addresses.ts';
import { recipe, shared, type Pending } from '../../publish/recipe.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import type { Frame } from '../pages/frame.ts';
import { loadTheme, type BuiltInGuide, type LibrarySummary } from '../pages/page.ts';
import type { Site } from '../site.ts';
import { documentFromHtml, withDestinations } from './from-html.ts';
import { guideDestinations } from './guide-destinations.ts';
import type { Guide } from './guide.ts';
import type { Layer } from '../../model/skill.ts';
import { tokenCost, type TokenCost } from '../../model/tokens.ts';
import { isInstallable } from '../../publish/installable.ts';
import { skillLink } from '../pages/skill-row.ts';

/** The compiled theme renders these, so that an Astro project needs no MDX and its settings cannot change them. */
const builtIn = recipe('built-in guide', async ({ frame, guide }: { frame: Frame; guide: BuiltInGuide }) =>
  documentFromHtml(await (await loadTheme()).renderGuide(frame, guide)),
);

export async function guideBody(
  site: Site,
  { slug, location, document, compiled, failure }: Guide,
): Promise<Pending<RenderedDocument>> {
  if (failure)
    throw new SkillsiteError(
      `The MDX guide ${location} did not compile: ${failure}`,
      'Fix it, or list it under "exclude" in the config.',
    );
  if (!location || !document)
    return builtIn({ frame: site.frame, guide: { slug, library: librarySummary(site) } });
  const destinations = await guideDestinations(site, { location, document, address: guideAddress(slug) });
  return compiled
    ? shared<RenderedDocument>(documentFromHtml(withDestinations(compiled.html, destinations)))
    : renderDocument(document, destinations, undefined, site.transform);
}

/** Where the styles of an MDX guide's components are served, if it has any. */
export function guideStylePath({ slug, compiled }: Guide): string | undefined {
  return compiled?.css ? `${guideAddress(slug)}style.css` : undefined;
}

function librarySummary(site: Site): LibrarySummary {
  const { skills, upstream } = site.library;
  const costs = skills.map(tokenCost);
  // They are estimates, and an exact sum would have every edit render and index the guides again.
  const total = (stage: keyof TokenCost) =>
    Number(costs.reduce((sum, cost) => sum + cost[stage], 0).toPrecision(2));
  const countIn = (layer: Layer) => skills.filter((skill) => skill.layer === layer).length;
  const example = skills.find(isInstallable);
  return {
    skillCount: skills.length,
    skillsIn: { base: countIn('base'), library: countIn('library') },
    sourceCount: upstream.length,
    tokens: { always: total('always'), onUse: total('onUse'), onDemand: total('onDemand') },
    example: example && skillAddress(example),
    collections: site.collections.map((each) => ({ title: each.title, address: collectionAddress(each) })),
    overrides: skills.filter((skill) => skill.overrides.length > 0).map((skill) => skillLink(site, skill)),
  };
}
