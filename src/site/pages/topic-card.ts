import { topicAddress } from '../../publish/addresses.ts';
import type { Skill } from '../../model/skill.ts';
import { topicsOfSkill, type Topic } from '../../search/topics/topics.ts';
import type { Site } from '../site.ts';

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
