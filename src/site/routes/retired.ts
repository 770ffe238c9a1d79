import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Skill } from '../../model/skill.ts';
import { skillNowNamed, successionOf } from '../../model/successor.ts';
import { indexRoute } from '../../publish/agent-routes.ts';
import { bytesAt } from '../../publish/file-content.ts';
import { linkedSkills } from '../../publish/installable.ts';
import { packSkill } from '../../publish/packed-skill.ts';
import type { Route, RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';
import {
  historyAddress,
  rawSkillPath,
  REDIRECTS_PATH,
  skillAddress,
  withLinksAddress,
  zipPath,
} from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';

interface OldName {
  slug: string;
  successor?: Skill;
  reason?: string;
}

/** The retired names that no skill has taken again. */
export const oldNamesOf = oncePer((library: PublishedLibrary): OldName[] =>
  library.retired.flatMap(({ name }) => {
    const succession = successionOf(library, name);
    const reason = succession?.chain.findLast((entry) => entry.reason)?.reason;
    return succession ? { slug: name, successor: skillNowNamed(library, name), reason } : [];
  }),
);

export interface RetiredPage extends Page {
  kind: 'Retired';
  successor?: SkillLink;
  reason?: string;
}

export const retiredRoutes: RouteKind<Site> = {
  ofSite(site) {
    const names = oldNamesOf(site.library);
    const pages = [skillAddress, ...(site.library.config.history ? [historyAddress] : [])];
    const moves = names.flatMap((old) => {
      const { successor } = old;
      const places = [...pages, rawSkillPath, zipPath];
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

function retiredPage(site: Site, old: OldName, addressOf: typeof skillAddress): Route {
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
  const index = indexRoute(library, skillAddress(old), successor ? [successor] : []);
  if (!successor) return [index];
  return [
    index,
    indexRoute(library, withLinksAddress(old), [successor, ...linkedSkills(successor)]),
    { path: rawSkillPath(old), plan: () => bytesAt(library, successor.entry.location) },
    { path: zipPath(old), plan: () => packSkill(library, successor).zip },
  ];
}

const OWN_FILE = `public/${REDIRECTS_PATH}`;

/**
 * The file that Cloudflare and Netlify read, with the library's own rules. The first rule that fits wins, so
 * ours go above any catch-all of the library's, and are left out where it has a rule for that very address.
 */
function redirectRoutes({ library, addresses }: Site, moves: { from: string; to: string }[]): Route[] {
  async function plan() {
    const hasOwn = library.hasConfigFile && library.locations.has(OWN_FILE);
    const own = hasOwn ? new TextDecoder().decode(await library.read(OWN_FILE)) : '';
    const withoutSlash = (path = '') => path.replace(/\/$/, '');
    const taken = new Set(own.split('\n').map((line) => withoutSlash(line.trim().split(/\s/)[0])));
    const lines = moves
      .filter(({ from }) => !taken.has(withoutSlash(addresses.href(from))))
      .map(({ from, to }) => `${addresses.href(from)} ${addresses.href(to)} 301\n`);
    return ready(lines.join('') + own);
  }
  return moves.length > 0 ? [{ path: REDIRECTS_PATH, plan }] : [];
}
