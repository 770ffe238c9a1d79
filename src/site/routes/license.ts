import { licensePlaces, pluginLicensePlaces } from '../../library/licenses.ts';
import { limits } from '../../model/limits.ts';
import { licenseAddress } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { linkedTexts } from '../pages/license-view.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import type { Site } from '../site.ts';

export interface LicensePage extends Page {
  kind: 'License';
  text: string;
  isCut: boolean;
}

/** A page for each licence and notice file that covers something published. */
export const licenseRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { library } = site;
    const places = [
      ...library.skills.map((skill) => licensePlaces(library, skill)),
      ...library.plugins.map((plugin) => pluginLicensePlaces(library, plugin)),
    ];
    const locations = new Set(places.flatMap(linkedTexts));
    return [...locations].map((location) =>
      pageRoute<LicensePage>(site, licenseAddress(location), async () => {
        const bytes = await library.read(location);
        return {
          kind: 'License',
          title: location,
          text: new TextDecoder().decode(bytes.subarray(0, limits.shownTextBytes)).trimEnd(),
          isCut: bytes.length > limits.shownTextBytes,
        };
      }),
    );
  },
};
