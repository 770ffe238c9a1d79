import type { Skill } from '../../model/skill.ts';
import { collectionAddress } from '../../publish/addresses.ts';
import { installProblem } from '../../publish/installable.ts';
import { offersOf } from '../../publish/marketplace/offers.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { publishedCommands, type Commands } from '../pages/plugin-install.ts';
import { skillRow, type MarkedRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface CollectionPage extends Page {
  kind: 'Collection';
  collection: { description?: string; tokens: number; budget?: number };
  skills: MarkedRow[];
  asPlugin?: Commands;
}

export const collectionRoutes: RouteKind<Site> = {
  ofSite: (site) =>
    site.collections.map(({ name, title, description, tokens, budget, skills }) =>
      pageRoute<CollectionPage>(site, collectionAddress({ name }), () => ({
        kind: 'Collection',
        title,
        description,
        section: '',
        collection: { description, tokens, budget },
        skills: skills.map((skill) => ({ ...skillRow(site, skill), mark: markOf(skill) })),
        asPlugin: skills.length > 0 ? commandsFor(site, name) : undefined,
      })),
    ),
};

function markOf(skill: Skill): MarkedRow['mark'] {
  const problem = installProblem(skill);
  return problem && { text: `will not install: ${problem.reason}`, tone: 'warning' };
}

function commandsFor(site: Site, name: string): Commands | undefined {
  const offer = offersOf(site.library).find(({ collection }) => collection?.name === name);
  return offer && publishedCommands(site, offer);
}
