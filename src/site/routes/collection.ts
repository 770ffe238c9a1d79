import { collectionAddress } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface CollectionPage extends Page {
  kind: 'Collection';
  collection: { title: string; description?: string; tokens: number; budget?: number };
  skills: SkillRow[];
}

export const collectionRoutes: RouteKind<Site> = {
  ofSite: (site) =>
    site.collections.map(({ name, title, description, tokens, budget, skills }) =>
      pageRoute<CollectionPage>(site, collectionAddress({ name }), () => ({
        kind: 'Collection',
        title,
        description,
        section: '',
        collection: { title, description, tokens, budget },
        skills: skills.map((skill) => skillRow(site, skill)),
      })),
    ),
};
