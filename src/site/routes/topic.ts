import { topicAddress, TOPICS_ADDRESS } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { topicsOf, topicsOfSkill, type Topic } from '../../search/topics/topics.ts';
import { filtersOf, type Filter } from '../pages/facets.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import { skillRow, type MarkedRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';
import type { Skill } from '../../model/skill.ts';

export interface TopicsPage extends Page {
  kind: 'Topics';
  topics: TopicCard[];
}

export interface TopicPage extends Page {
  kind: 'Topic';
  topic: { description?: string; derivedCount: number };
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
        topic: { description, derivedCount: derived.size },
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

export interface TopicLink {
  name: string;
  href: string;
  /** No author declared it: the topic as a whole on a card, or the skill's place in it on a skill's page. */
  derived: boolean;
}

export interface TopicCard extends TopicLink {
  skillCount: number;
}

export function topicCard({ addresses }: Site, topic: Topic): TopicCard {
  const { name, skills, isDerived } = topic;
  const href = addresses.href(topicAddress(topic));
  return { name, href, derived: isDerived, skillCount: skills.length };
}

export function topicLinks({ library, addresses }: Site, skill: Skill): TopicLink[] {
  return topicsOfSkill(skill, library).map((topic) => ({
    name: topic.name,
    href: addresses.href(topicAddress(topic)),
    derived: topic.derived.has(skill),
  }));
}
