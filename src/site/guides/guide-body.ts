import { SkillsiteError } from '../../model/errors.ts';
import { guideAddress } from '../../publish/addresses.ts';
import { recipe, shared, type Pending } from '../../publish/recipe.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import type { Frame } from '../pages/frame.ts';
import { librarySummary } from '../pages/library-summary.ts';
import { loadTheme, type BuiltInGuide } from '../pages/page.ts';
import type { Site } from '../site.ts';
import { documentFromHtml, withDestinations } from './from-html.ts';
import { guideDestinations } from './guide-destinations.ts';
import type { Guide } from './guide.ts';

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
