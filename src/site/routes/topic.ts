import { topicAddress, TOPICS_ADDRESS } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { topicsOf } from '../../search/topics/topics.ts';
import { filtersOf, type Filter } from '../pages/facets.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillRow, type MarkedRow } from '../pages/skill-row.ts';
import { topicCard, type TopicCard } from '../pages/topic-card.ts';
import type { Site } from '../site.ts';

export interface TopicsPage extends Page {
  kind: 'Topics';
  topics: TopicCard[];
}

export interface TopicPage extends Page {
  kind: 'Topic';
  topic: { name: string; description?: string; derivedCount: number };
  skills: MarkedRow[];
  filters: Filter[];
}

export const topicRoutes: RouteKind<Site> = {
  ofSite(site) {
    const topics = topicsOf(site.library);
    if (topics.length === 0) return [];
    const index = pageRoute<TopicsPage>(site, TOPICS_ADDRESS, () => ({
      kind: 'Topics',
      title: 'Topics',
      section: '',
      topics: topics.map((topic) => topicCard(site, topic)),
    }));
    const pages = topics.map(({ slug, name, description, skills, derived }) =>
      pageRoute<TopicPage>(site, topicAddress({ slug }), () => ({
        kind: 'Topic',
        title: name,
        description,
        section: '',
        topic: { name, description, derivedCount: derived.size },
        skills: skills.map((skill) => ({
          ...skillRow(site, skill),
          mark: derived.has(skill) && derived.size < skills.length ? { text: 'derived' } : undefined,
        })),
        filters: filtersOf(skills, site.library, slug),
      })),
    );
    return [index, ...pages];
  },
};
