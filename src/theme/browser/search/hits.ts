// What the list under the box and the results page share.
import { plural } from '../../../model/text.ts';
import { createRanker, type SearchHit } from '../../../search/ranker.ts';
import type { SearchIndex } from '../../../search/search-index.ts';
import { highlight, type TextPart } from '../../../search/words.ts';
import { base, element, fetchOk } from '../page.ts';
import type { FullTextAnswer, FullTextHit } from './full-text.ts';

export async function loadRanker() {
  return createRanker((await (await fetchOk(`${base}search-index.json`)).json()) as SearchIndex);
}

export function skillLink({ slug, name, label = name, description, words }: SearchHit): HTMLAnchorElement {
  const text = description.split('`').map((piece, at, pieces) => {
    const nodes = marked(highlight(piece, words));
    if (at % 2 === 0) return nodes;
    return at < pieces.length - 1 ? [element('code', {}, ...nodes)] : ['`', ...nodes];
  });
  return link(`${base}skills/${encodeURIComponent(slug)}/`, marked(highlight(label, words)), text.flat());
}

export function passageLink({ href, title, excerpt }: FullTextHit): HTMLAnchorElement {
  return link(href, [title], marked(excerpt));
}

/** `skills` says how many skills matched, and is unset where none did. */
export function summary(
  query: string,
  skills: string | undefined,
  found: FullTextAnswer | undefined,
): string {
  if (!found) return `${skills ?? 'No skills'}. The full text could not be loaded, so it was not searched.`;
  if (!skills && found.hits.length === 0) return `Nothing matches “${query}”. Try other words.`;
  const passages = plural(found.hits.length, 'passage');
  return `${skills ?? 'No skills'} and ${found.hasMore ? `the first ${passages.replace(/^1 /, '')}` : passages}`;
}

function link(href: string, title: (Node | string)[], text: (Node | string)[]): HTMLAnchorElement {
  return element('a', { href }, element('b', {}, ...title), element('span', {}, ...text));
}

function marked(parts: TextPart[]): (Node | string)[] {
  return parts.map(({ text, matched }) => (matched ? element('mark', {}, text) : text));
}
