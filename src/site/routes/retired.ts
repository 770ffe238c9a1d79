import * as paths from '../../publish/addresses.ts';
import { indexRoute } from '../../publish/agent-routes.ts';
import { bytesAt } from '../../publish/file-content.ts';
import { linkedSkills } from '../../publish/installable.ts';
import { packSkill } from '../../publish/packed-skill.ts';
import type { Route, RouteKind } from '../../publish/route.ts';
import { oldNamesOf, type OldName } from '../pages/old-names.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import { redirectRoutes } from '../redirects.ts';
import type { Site } from '../site.ts';

export interface RetiredPage extends Page {
  kind: 'Retired';
  successor?: SkillLink;
  reason?: string;
}

export const retiredRoutes: RouteKind<Site> = {
  ofSite(site) {
    const names = oldNamesOf(site.library);
    const pages = [paths.skillAddress, ...(site.library.config.history ? [paths.historyAddress] : [])];
    const moves = names.flatMap((old) => {
      const { successor } = old;
      const places = [...pages, paths.rawSkillPath, paths.zipPath];
      return successor ? places.map((placeOf) => ({ from: placeOf(old), to: placeOf(successor) })) : [];
    });
    return [
      ...names.flatMap((old) => [
        ...pages.map((addressOf) => retiredPage(site, old, addressOf)),
        ...agentFiles(site, old),
      ]),
      ...redirectRoutes(site, moves),
    ];
  },
};

function retiredPage(site: Site, old: OldName, addressOf: typeof paths.skillAddress): Route {
  const successor = old.successor && skillLink(site, old.successor);
  const route = pageRoute<RetiredPage>(site, addressOf(old), () => ({
    kind: 'Retired',
    title: old.slug,
    section: '',
    unlisted: true,
    redirectHref: old.successor && site.addresses.href(addressOf(old.successor)),
    successor,
    reason: old.reason,
  }));
  return { ...route, address: undefined };
}

/**
 * Real files, since programs follow no refresh page. A name with no successor has an empty index, so that
 * an installer says that there is no skill.
 */
function agentFiles({ library }: Site, old: OldName): Route[] {
  const { successor } = old;
  const index = indexRoute(library, paths.skillAddress(old), successor ? [successor] : []);
  if (!successor) return [index];
  return [
    index,
    indexRoute(library, paths.withLinksAddress(old), [successor, ...linkedSkills(successor)]),
    { path: paths.rawSkillPath(old), plan: () => bytesAt(library, successor.entry.location) },
    { path: paths.zipPath(old), plan: () => packSkill(library, successor).zip },
  ];
}
