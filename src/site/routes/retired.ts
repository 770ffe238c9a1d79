import type { Skill } from '../../model/skill.ts';
import { skillNowNamed, successionOf } from '../../model/successor.ts';
import * as paths from '../../publish/addresses.ts';
import { indexRoute } from '../../publish/agent-routes.ts';
import { bytesAt } from '../../publish/file-content.ts';
import { linkedSkills } from '../../publish/installable.ts';
import { packSkill } from '../../publish/packed-skill.ts';
import type { Route, RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import { redirectRoutes } from '../redirects.ts';
import type { Site } from '../site.ts';

export interface RetiredPage extends Page {
  kind: 'Retired';
  successor?: SkillLink;
  reason?: string;
}

interface OldName {
  slug: string;
  successor?: Skill;
  reason?: string;
}

export const retiredRoutes: RouteKind<Site> = {
  ofSite(site) {
    const names = oldNames(site);
    const moves = names.flatMap((old) => {
      const { successor } = old;
      const places = [paths.skillAddress, paths.rawSkillPath, paths.zipPath];
      return successor ? places.map((placeOf) => ({ from: placeOf(old), to: placeOf(successor) })) : [];
    });
    return [
      ...names.flatMap((old) => [retiredPage(site, old), ...agentFiles(site, old)]),
      ...redirectRoutes(site, moves),
    ];
  },
};

function oldNames({ library }: Site): OldName[] {
  return library.retired.flatMap(({ name }) => {
    const reason = successionOf(library, name)?.chain.findLast((entry) => entry.reason)?.reason;
    return successionOf(library, name) ? { slug: name, successor: skillNowNamed(library, name), reason } : [];
  });
}

function retiredPage(site: Site, old: OldName): Route {
  const successor = old.successor && skillLink(site, old.successor);
  const route = pageRoute<RetiredPage>(site, paths.skillAddress(old), () => ({
    kind: 'Retired',
    title: old.slug,
    section: '',
    unlisted: true,
    redirectHref: successor?.href,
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
