// How results are shown, in the list under the box and on the results page.
import { opening } from '../../../model/opening.ts';
import { formatCount, plural } from '../../../model/text.ts';
import type { SearchHit } from '../../../search/ranker.ts';
import { highlight, type TextPart } from '../../../search/words.ts';
import type { NamedPage } from '../../../site/routes/search.ts';
import { base, element } from '../page.ts';
import type { Say } from '../status.ts';
import type { Results } from './find.ts';
import type { FullTextHit } from './full-text-worker.ts';

export interface View {
  /** Ends once all of the results are shown. */
  update(query: string, isPasted: boolean): Promise<void>;
  move(step: number): void;
  /** Opens the selected result. False if there is none. */
  follow(): boolean;
}

export type CreateView = (box: HTMLElement, input: HTMLInputElement, say: Say) => Promise<View>;

export function skillLink({ slug, name, label = name, description, words }: SearchHit): HTMLAnchorElement {
  const text = opening(description, 150)
    .split('`')
    .map((piece, at, pieces) => {
      const nodes = marked(highlight(piece, words));
      if (at % 2 === 0) return nodes;
      return at < pieces.length - 1 ? [element('code', {}, ...nodes)] : ['`', ...nodes];
    });
  return link(`${base}skills/${encodeURIComponent(slug)}/`, marked(highlight(label, words)), text.flat());
}

export const passageLink = ({ href, title, excerpt }: FullTextHit) => link(href, [title], marked(excerpt));

export const pageLink = ({ href, name, kind, contents }: NamedPage) =>
  link(href, [name], [[kind.replace(/^./, (first) => first.toUpperCase()), ...contents].join(' · ')]);

const shown = new WeakMap<Element, string>();

/** Links that are already there stay, since new ones would lose the focus, and a click that has begun. */
export function fill(section: HTMLElement, list: Element, items: Element[]): void {
  const html = items.map((item) => item.outerHTML).join('');
  if (shown.get(list) !== html) list.replaceChildren(...items);
  shown.set(list, html);
  section.hidden = items.length === 0;
}

export function sayResults(say: Say, results: Results, mostSkills = Infinity): void {
  const { query, isFiltered, skills, pages, passages, hasMorePassages, text, meaning } = results;
  if (!query) return say('');
  const start = isFiltered ? 'With these filters: ' : '';
  const total = plural(skills.length, 'skill');
  const counted = skills.length > mostSkills ? `${formatCount(mostSkills)} of ${total}` : total;
  const found = start + (skills.length > 0 ? counted : 'No skills');
  if (text === 'waiting') return say(`${skills.length > 0 ? `${found}. ` : ''}Searching the text…`, text);
  if (text === 'failed')
    return say(`${found}. The full text could not be loaded, so it was not searched.`, text);
  if (meaning === 'waiting')
    return say(`${skills.length > 0 ? `${found}. ` : ''}Searching by meaning…`, meaning);
  if (meaning === 'failed')
    return say(`${found} matched by words alone. The search by meaning could not be loaded.`, meaning);
  if (skills.length + pages.length + passages.length === 0)
    return say(`${start}Nothing matches “${query}”. Try other words.`);
  const inText = plural(passages.length, 'passage');
  const named = pages.length > 0 ? `, ${plural(pages.length, 'page')}` : '';
  say(`${found}${named} and ${hasMorePassages ? `the first ${inText.replace(/^1 /, '')}` : inText}`);
}

function link(href: string, title: (Node | string)[], text: (Node | string)[]): HTMLAnchorElement {
  return element('a', { href }, element('b', {}, ...title), element('span', {}, ...text));
}

function marked(parts: TextPart[]): (Node | string)[] {
  return parts.map(({ text, matched }) => (matched ? element('mark', {}, text) : text));
}
