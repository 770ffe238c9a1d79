import type { Skill } from '../../model/skill.ts';
import { destinationsOf } from '../documents/destinations.ts';
import { renderDocument } from '../documents/render-document.ts';
import { skeletonLayoutOf } from '../documents/skeleton-order.ts';
import type { Site } from '../site.ts';
import { differencesOf } from './differences.ts';
import type { PageBody } from './page.ts';

export async function skillPage({ library, addresses, cache }: Site, skill: Skill): Promise<PageBody> {
  const destinations = await destinationsOf(skill.entry.links, library, addresses);
  return {
    kind: 'skill',
    title: skill.name,
    description: skill.description,
    skill,
    body: renderDocument(skill.entry.document, destinations, cache, skeletonLayoutOf(skill)),
    differences: await differencesOf(skill, library),
  };
}
