import { skillAddress } from '../../publish/addresses.ts';
import { indexRoute } from '../../publish/agent-routes.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface SharedNamePage extends Page {
  kind: 'SharedName';
  skills: SkillRow[];
}

/** The bare address of a shared name offers the choice. Its index is empty, so a saved command installs no other skill. */
export const sharedNameRoutes: RouteKind<Site> = {
  ofSite(site) {
    const sharing = site.library.skills.filter(({ name, slug }) => slug !== name);
    return [...new Set(sharing.map(({ name }) => name))].flatMap((slug) => [
      pageRoute<SharedNamePage>(site, skillAddress({ slug }), () => ({
        kind: 'SharedName',
        title: slug,
        section: '',
        skills: sharing.filter(({ name }) => name === slug).map((skill) => skillRow(site, skill)),
      })),
      indexRoute(site.library, skillAddress({ slug }), []),
    ]);
  },
};
