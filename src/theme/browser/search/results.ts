import { plural } from '../../../model/text.ts';
import { createRanker, type SearchHit } from '../../../search/ranker.ts';
import type { SearchIndex } from '../../../search/search-index.ts';
import { highlight, type TextPart } from '../../../search/words.ts';
import { base, element, fetchOk } from '../page.ts';
import { findInFullText } from './full-text.ts';

const MOST_SKILLS = 8;
/** Full text costs requests, so it waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 150;

/** The list under the search box: the ranker's skills at once, then hits in the full text. */
export async function createResults(input: HTMLInputElement, list: HTMLElement, status: Element) {
  const ranker = createRanker((await (await fetchOk(`${base}search-index.json`)).json()) as SearchIndex);
  const options = () => [...list.querySelectorAll('a')];
  let shownQuery = '';
  let fullTextShown = Promise.resolve();
  let active = 0;

  function activate(at: number): void {
    const all = options();
    active = all.length > 0 ? (at + all.length) % all.length : 0;
    all.forEach((option, index) => {
      option.id = `search.result.${index}`;
      option.ariaSelected = String(index === active);
    });
    list.hidden = all.length === 0;
    input.ariaExpanded = String(all.length > 0);
    if (all.length > 0) input.setAttribute('aria-activedescendant', `search.result.${active}`);
    else input.removeAttribute('aria-activedescendant');
  }

  function addGroup(label: string, links: Element[]): void {
    const heading = element('p', { role: 'presentation' }, label);
    if (links.length > 0)
      list.append(element('div', { role: 'group', 'aria-label': label }, heading, ...links));
    activate(active);
  }

  async function showFullText(query: string, skillCount: number): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    if (query !== shownQuery) return;
    const hits = await findInFullText(query).catch(() => undefined);
    if (query !== shownQuery || list.querySelector('[aria-label="In the text"]')) return;
    addGroup(
      'In the text',
      hits?.map(({ href, title, excerpt }) => option(href, [title], marked(excerpt))) ?? [],
    );
    const passages = hits ? plural(hits.length, 'passage') : 'no full-text search, which could not be loaded';
    status.textContent =
      options().length > 0 || !hits
        ? `${plural(skillCount, 'skill')} and ${passages}`
        : `Nothing matches “${query}”. Try other words.`;
  }

  function update(): void {
    const query = input.value.trim();
    if (query === shownQuery) return;
    shownQuery = query;
    const hits = query ? ranker.search(query, { limit: MOST_SKILLS }) : [];
    active = 0;
    list.replaceChildren();
    addGroup('Skills', hits.map(skillOption));
    status.textContent = query && (hits.length > 0 ? plural(hits.length, 'skill') : 'Searching the text…');
    if (query) fullTextShown = showFullText(query, hits.length);
  }

  return {
    update,
    move(step: number): void {
      activate(active + step);
      options()[active]?.scrollIntoView({ block: 'nearest' });
    },
    async follow(): Promise<void> {
      update();
      if (options().length === 0) await fullTextShown;
      options()[active]?.click();
    },
  };
}

function skillOption({ slug, name, description, words }: SearchHit): Element {
  const href = `${base}skills/${encodeURIComponent(slug)}/`;
  return option(href, marked(highlight(name, words)), marked(highlight(description, words)));
}

function option(href: string, title: (Node | string)[], text: (Node | string)[]): Element {
  return element(
    'a',
    { role: 'option', href, tabindex: '-1' },
    element('b', {}, ...title),
    element('span', {}, ...text),
  );
}

function marked(parts: TextPart[]): (Node | string)[] {
  return parts.map(({ text, matched }) => (matched ? element('mark', {}, text) : text));
}
