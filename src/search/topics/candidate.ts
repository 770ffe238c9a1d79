import { slugify } from '../../model/text.ts';
import { termOf, wordsOf } from '../words.ts';

/** Where a possible topic comes from, strongest first. The last two are derived. */
export const SOURCES = ['config', 'category', 'tag', 'plugin', 'term', 'subject'] as const;
export type Source = (typeof SOURCES)[number];

/** A possible topic. A skill is its place in the library, so that the result can be cached. */
export interface Candidate {
  slug: string;
  name: string;
  /** Other names of a subject. */
  aliases?: string[];
  description?: string;
  source: Source;
  /** The skills that an author put here. */
  declared: number[];
  /** The skills whose name or description put them here. */
  derived: number[];
}

export const MOST_TOPICS = 40;

export const isDerived = ({ source }: Candidate) => source === 'subject' || source === 'term';
export const membersOf = ({ declared, derived }: Candidate) => [...new Set([...declared, ...derived])];

/** A derived topic should narrow the list, though a few skills are easy to read through in any library. */
export const largestSize = (skillCount: number) => Math.min(skillCount * 0.67, Math.max(15, skillCount / 3));

/** The stems of each of its names, between spaces. */
export const nameKeys = ({ name, aliases = [] }: Candidate) =>
  [name, ...aliases].map((text) => ` ${wordsOf(text).map(termOf).join(' ')} `);

/** Tells C, C# and C++ apart, and fits in a folder's name. May be empty. */
export function topicSlug(name: string): string {
  const spelled = name
    .replace(/\b([cf])#/gi, '$1sharp')
    .replace(/\bc\+\+/gi, 'cpp')
    .replace(/(?<!\w)\.net\b/gi, 'dotnet');
  return slugify(Array.from(slugify(spelled)).slice(0, 60).join(''));
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
