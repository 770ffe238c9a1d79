import { formatCount, plural } from '../../../model/text.ts';
import type { SearchHit } from '../../../search/ranker.ts';
import { addressWith, base, element, fetchOk, parameter } from '../page.ts';
import { findInFullText, pauseInTyping } from './full-text.ts';
import { loadRanker, passageLink, skillLink, summary } from './hits.ts';
import type { CreateView } from './view.ts';

const PASSAGES_AT_A_TIME = 20;

/** By a skill's slug, its values for each filter. */
type FacetsBySlug = [slug: string, facets: Record<string, string[]>][];

/** The page `/search/`: every skill and passage that matches the query and the filters in the address. */
export const createView: CreateView = async (_, input, say) => {
  const [ranker, facets] = await Promise.all([
    loadRanker(),
    fetchOk(`${base}search/facets.json`).then(
      async (response) => new Map((await response.json()) as FacetsBySlug),
    ),
  ]);
  const names = [...new Set([...facets.values()].flatMap(Object.keys))];
  const selects = [...document.querySelectorAll<HTMLSelectElement>('.search-filters select')];
  const clear = document.querySelector<HTMLElement>('.search-filters button');
  const more = document.querySelector<HTMLElement>('.more-passages');
  let passageLimit = PASSAGES_AT_A_TIME;
  let shown = { key: '', failed: true };

  const has = (slug: string, name: string, value: string) =>
    facets.get(slug)?.[name]?.some((own) => own.toLowerCase() === value.toLowerCase());
  const fits = (slug: string, except?: string) =>
    names.every((name) => name === except || !parameter(name) || has(slug, name, parameter(name)));

  /** Each count says what choosing that value would leave. */
  function showFilters(hits: SearchHit[]): void {
    for (const select of selects) {
      const others = hits.filter(({ slug }) => fits(slug, select.name));
      const chosen = parameter(select.name);
      const isChosen = ({ value }: HTMLOptionElement) => value.toLowerCase() === chosen.toLowerCase();
      if (![...select.options].some(isChosen))
        select.append(element('option', { value: chosen, 'data-label': chosen }));
      for (const option of select.options) {
        option.selected = isChosen(option);
        if (!option.value) continue;
        const count = others.filter(({ slug }) => has(slug, select.name, option.value)).length;
        option.text = `${option.dataset.label} (${formatCount(count)})`;
      }
    }
    clear?.toggleAttribute('hidden', !names.some(parameter));
  }

  async function showPassages(search: typeof shown, query: string, skills: string | undefined) {
    await pauseInTyping();
    if (search !== shown) return;
    const within = names.some(parameter) ? [...facets.keys()].filter((slug) => fits(slug)) : undefined;
    const found =
      within?.length === 0
        ? { id: 0, hits: [], hasMore: false }
        : await findInFullText({ query, limit: passageLimit, skills: within });
    if (search !== shown) return;
    const listed = document.querySelectorAll('.passage-hits a').length;
    if (found) fill('.passage-hits', found.hits.map(passageLink));
    if (document.activeElement === more)
      document.querySelectorAll<HTMLElement>('.passage-hits a')[listed]?.focus();
    more?.toggleAttribute('hidden', !found?.hasMore);
    search.failed = !found;
    const text = summary(query, skills, found);
    say(within ? `With these filters: ${text}` : text, search.failed);
  }

  function update(): void {
    const query = input.value.trim();
    const key = JSON.stringify([query, ...names.map(parameter)]);
    if (key === shown.key && !shown.failed) return;
    if (key !== shown.key) {
      passageLimit = PASSAGES_AT_A_TIME;
      fill('.passage-hits', []);
    }
    shown = { key, failed: false };
    const hits = query ? ranker.search(query, { limit: Infinity }) : [];
    const kept = hits.filter(({ slug }) => fits(slug));
    showFilters(hits);
    fill('.skill-hits', kept.map(skillLink));
    const skills = kept.length > 0 ? plural(kept.length, 'skill') : undefined;
    say(query && `${skills ? `${skills}. ` : ''}Searching the text…`);
    if (query) void showPassages(shown, query, skills);
  }

  function choose(parameters: Record<string, string>): void {
    history.replaceState(history.state, '', addressWith(parameters));
    update();
  }

  for (const select of selects)
    select.addEventListener('change', () => choose({ [select.name]: select.value }));
  clear?.addEventListener('click', () => {
    (selects[0] ?? input).focus();
    choose(Object.fromEntries(names.map((name) => [name, ''])));
  });
  more?.addEventListener('click', () => {
    passageLimit += PASSAGES_AT_A_TIME;
    shown = { ...shown, failed: true };
    update();
  });

  return {
    update,
    move: () => document.querySelector<HTMLElement>('.search-page li a')?.focus(),
    follow: async () => {},
  };
};

function fill(selector: string, links: Element[]): void {
  const section = document.querySelector(selector);
  section?.toggleAttribute('hidden', links.length === 0);
  section?.querySelector('ol')?.replaceChildren(...links.map((link) => element('li', {}, link)));
  document
    .querySelector('.to-passages')
    ?.toggleAttribute('hidden', !document.querySelector('.passage-hits a'));
}
