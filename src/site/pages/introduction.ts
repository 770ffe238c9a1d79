import { excludeMatcher } from '../../library/path-matcher.ts';
import { readDocument } from '../../markdown/read-document.ts';
import type { Planned } from '../../publish/recipe.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import { guideBody, guideStylePath } from '../guides/guide-body.ts';
import { guideDestinations } from '../guides/guide-destinations.ts';
import { INDEX_GUIDE } from '../guides/guide.ts';
import type { Site } from '../site.ts';

/** Every reader loads the home page, and few open the part that holds the screenshots. */
const README_IMAGE_BYTES = 32 * 1024;

/** The guide named `index`, else the README with all but its opening folded away. */
export async function introductionOf(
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
