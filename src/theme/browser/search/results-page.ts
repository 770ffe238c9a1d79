import { showChoices, showCounts } from '../filters.ts';
import { element } from '../page.ts';
import { loadFinder, type Results } from './find.ts';
import { fill, pageLink, passageLink, sayResults, skillLink, type CreateView } from './hits.ts';

const PASSAGES_AT_A_TIME = 20;
const MOST_PAGES = 12;

const part = (selector: string) => document.querySelector<HTMLElement>(selector) ?? element('div', {});

/** The page `/search/`: every skill and passage that matches the query and the filters in the address. */
export const createView: CreateView = async (_, input, say) => {
  const [skillHits, passageHits, more] = [part('.skill-hits'), part('.passage-hits'), part('.more-passages')];
  let isExtending = false;

  function list(selector: string, links: Element[]): void {
    const items = links.map((link) => element('li', {}, link));
    fill(part(selector), part(`${selector} ol`), items);
  }

  function show(results: Results): void {
    const { skills, facets, pages, passages, hasMorePassages, best, text } = results;
    sayResults(say, results);
    if (isExtending && text !== 'searched') return;
    showChoices();
    showCounts(facets);
    list('.page-hits', pages.slice(0, MOST_PAGES).map(pageLink));
    list('.skill-hits', skills.map(skillLink));
    list('.passage-hits', passages.map(passageLink));
    const [first, second] = best === 'passages' ? [passageHits, skillHits] : [skillHits, passageHits];
    if (first.nextElementSibling !== second) skillHits[first === skillHits ? 'after' : 'before'](passageHits);
    part('.to-passages').hidden = passages.length === 0 || best === 'passages';
    more.hidden = !hasMorePassages;
  }

  const find = await loadFinder(show);
  // The history entry remembers how many were shown, for Back.
  const state = () => (history.state ?? {}) as { extended?: { query: string; mostPassages: number } };
  function update(query: string): Promise<void> {
    const { extended } = state();
    isExtending = false;
    return find({
      isPasted: true,
      query,
      mostPassages: PASSAGES_AT_A_TIME,
      ...(extended?.query === query && extended),
    });
  }

  more.addEventListener('click', async () => {
    const listed = passageHits.querySelectorAll('a').length;
    const extended = { query: input.value.trim(), mostPassages: listed + PASSAGES_AT_A_TIME };
    history.replaceState({ ...state(), extended }, '');
    isExtending = true;
    await find({ ...extended, isPasted: true });
    passageHits.querySelectorAll('a')[listed]?.focus();
  });

  return {
    update,
    move: () => document.querySelector<HTMLElement>('.search-page li a')?.focus(),
    follow: () => true,
  };
};
