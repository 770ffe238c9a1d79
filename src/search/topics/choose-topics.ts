import { compareText } from '../../model/text.ts';
import { membersOf, MOST_TOPICS, type Candidate, type Source } from './candidate.ts';

/** What a skill adds to a topic's worth when it has a topic already. */
const REPEAT = 0.3;

/** Keeps the topics that a reader can take in at a glance. What authors declared comes first. */
export function chooseTopics(candidates: Candidate[], skillCount: number): Candidate[] {
  const members = new Map(candidates.map((topic) => [topic, membersOf(topic)]));
  const sizeOf = (topic: Candidate) => members.get(topic)?.length ?? 0;
  const chosen: Candidate[] = [];
  const covered = new Set<number>();
  const newIn = (topic: Candidate) => members.get(topic)?.filter((skill) => !covered.has(skill)).length ?? 0;
  const worthOf = (topic: Candidate) => newIn(topic) + (sizeOf(topic) - newIn(topic)) * REPEAT;
  const from = (...sources: Source[]) =>
    candidates.filter((topic) => sources.includes(topic.source) && sizeOf(topic) > 0);

  function take(topic: Candidate): void {
    chosen.push(topic);
    members.get(topic)?.forEach((skill) => covered.add(skill));
  }
  function takeBest(offered: Candidate[], most: number, isUseful: (topic: Candidate) => boolean): void {
    let left = offered.filter((topic) => !chosen.includes(topic));
    while (chosen.length < most && (left = left.filter(isUseful)).length > 0) {
      const worths = left.map(worthOf);
      const best = worths.indexOf(worths.reduce((one, other) => Math.max(one, other)));
      left.splice(best, 1).forEach(take);
    }
  }

  from('config', 'category').forEach(take);
  const tags = from('tag');
  takeBest(tags, MOST_TOPICS, (topic) => sizeOf(topic) > 1 || tags.length <= MOST_TOPICS / 2);
  takeBest(from('plugin'), MOST_TOPICS, (topic) => sizeOf(topic) >= Math.max(2, skillCount / 50));
  // Some room is kept for the library's own terms, and goes back to the concepts if they do not use it.
  const isShared = (topic: Candidate) => sizeOf(topic) > 1;
  takeBest(from('concept'), MOST_TOPICS * 0.8, isShared);
  takeBest(from('concept', 'term', 'plugin'), MOST_TOPICS, (topic) =>
    topic.source === 'concept' ? isShared(topic) : newIn(topic) > 1 && newIn(topic) * 3 >= sizeOf(topic),
  );
  // In a small library, a topic of one skill is better than none for it.
  takeBest(from('concept'), MOST_TOPICS / 2, (topic) => newIn(topic) > 0);
  return chosen.sort((left, right) => sizeOf(right) - sizeOf(left) || compareText(left.slug, right.slug));
}
