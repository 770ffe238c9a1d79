import { compareText } from '../../model/text.ts';
import {
  isDerived,
  largestSize,
  membersOf,
  MOST_TOPICS,
  nameKeys,
  type Candidate,
  type Source,
} from './candidate.ts';

/** What a skill adds to a topic's worth when it has a topic already. */
const REPEAT = 0.3;
/** What a subject of our list is worth, beside a word of the library's own with as many skills. */
const SUBJECT = 0.75;
/** Two topics are twins when this share of the skills in either is in both. */
const TWIN = 0.5;

/** Keeps the topics that a reader can take in at a glance: the authors' first, then the library's words, then ours. */
export function chooseTopics(candidates: Candidate[], skillCount: number): Candidate[] {
  const chosen: { topic: Candidate; members: Set<number> }[] = [];
  const covered = new Set<number>();
  const offers = candidates
    .map((topic) => ({ topic, members: new Set(membersOf(topic)), isOut: false }))
    .filter(({ members }) => members.size > 0);
  type Offer = (typeof offers)[number];
  const from = (...sources: Source[]) => offers.filter(({ topic }) => sources.includes(topic.source));

  function take(offer: Offer): void {
    offer.isOut = true;
    chosen.push(offer);
    for (const skill of offer.members) covered.add(skill);
  }

  function isTwin({ topic, members }: Offer): boolean {
    const keys = nameKeys(topic);
    // Where the library's own words divide a subject of ours, such as Marketing, it is the subject of the library.
    const terms = topic.source === 'subject' ? chosen.filter((other) => other.topic.source === 'term') : [];
    const divided = [...members].filter((skill) => terms.some((term) => term.members.has(skill)));
    if (divided.length >= members.size * 0.8) return true;
    return chosen.some((other) => {
      const shared = [...members].filter((skill) => other.members.has(skill)).length;
      if (shared >= TWIN * (members.size + other.members.size - shared)) return true;
      if (topic.source === 'term' && isDerived(other.topic) && shared >= members.size * 0.8) return true;
      // "Qdrant scaling" adds little to "Qdrant", nor "Discovery" to "product-discovery".
      return (
        shared * 2 >= members.size &&
        nameKeys(other.topic).some((key) => keys.some((own) => key.includes(own) || own.includes(key)))
      );
    });
  }

  function takeBest(
    offered: Offer[],
    most: number,
    isUseful: (size: number, fresh: number) => boolean,
  ): void {
    while (chosen.length < most) {
      let best: { offer: Offer; worth: number } | undefined;
      for (const offer of offered) {
        const { size } = offer.members;
        if (offer.isOut || size < (best?.worth ?? 0)) continue;
        let fresh = 0;
        for (const skill of offer.members) if (!covered.has(skill)) fresh++;
        const weight = offer.topic.source === 'subject' ? SUBJECT : 1;
        // Of two names for the same skills, the longer says more.
        const worth =
          (fresh + (size - fresh) * REPEAT) * weight + (offer.topic.name.includes(' ') ? 0.01 : 0);
        if (worth > (best?.worth ?? 0) && isUseful(size, fresh)) best = { offer, worth };
      }
      if (!best) return;
      if (isDerived(best.offer.topic) && isTwin(best.offer)) best.offer.isOut = true;
      else take(best.offer);
    }
  }

  from('config', 'category').forEach(take);
  const tags = from('tag');
  takeBest(tags, MOST_TOPICS, (size) => size > 1 || tags.length <= MOST_TOPICS / 2);
  const plugins = from('plugin');
  takeBest(plugins, MOST_TOPICS, (size) => size >= Math.max(2, skillCount / 50));

  const fits = (size: number) => size > 1 && size <= largestSize(skillCount);
  takeBest(
    from('term'),
    MOST_TOPICS,
    (size, fresh) => fits(size) && size >= skillCount / 40 && fresh * 2 >= size,
  );
  takeBest(from('plugin', 'term', 'subject'), MOST_TOPICS, fits);
  return chosen
    .sort(
      (left, right) =>
        right.members.size - left.members.size || compareText(left.topic.slug, right.topic.slug),
    )
    .map(({ topic }) => topic);
}
