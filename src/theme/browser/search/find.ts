// One search, for the list under the box and for the results page, so that they cannot disagree.
import { FILTER_NAMES, type Facets } from '../../../model/filters.ts';
import { isQuoted, looksCopied } from '../../../search/passages.ts';
import { createRanker, needsMeaning, searchByMeaning, type SearchHit } from '../../../search/ranker.ts';
import type { SearchIndex } from '../../../search/search-index.ts';
import { fold, runsOf, termOf, wordsOf } from '../../../search/words.ts';
import type { NamedPage, SearchCatalog } from '../../../site/routes/search.ts';
import { chosenFilters, passing } from '../filters.ts';
import { base, parameter } from '../page.ts';
import { askingWorker, fetchJson } from '../requests.ts';
import type { FullTextAnswer, FullTextHit, FullTextRequest } from './full-text-worker.ts';
import type { MeaningRequest } from './meaning-worker.ts';

/** The workers' file names, which `scripts/compile/browser.js` fills in. */
declare const FULL_TEXT_WORKER: string, MEANING_WORKER: string;

const findInFullText = askingWorker<FullTextRequest, FullTextAnswer>(FULL_TEXT_WORKER);
const askModel = askingWorker<MeaningRequest, number[]>(MEANING_WORKER);

/** Full text costs requests, so it waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 150;
/** What was typed is more often a request than a quotation, so its skill waits no longer than this for the text. */
const PATIENCE_MILLISECONDS = 1000;
/** A phrase that more pages have than this is a common saying. */
const MOST_QUOTED_PAGES = 3;

export interface Request {
  query: string;
  /** False where the query was typed key by key, and so was not copied from anywhere. */
  isPasted: boolean;
  mostPassages: number;
}

export interface Results {
  /** The same at each stage of one search. */
  key: string;
  query: string;
  isFiltered: boolean;
  skills: SearchHit[];
  /** Of every skill that matches the query, whatever the filters. */
  facets: (Facets | undefined)[];
  pages: NamedPage[];
  passages: FullTextHit[];
  hasMorePassages: boolean;
  text: 'waiting' | 'failed' | 'searched';
  /** Set while the skills are those of words alone, though the site has a model for this query. */
  meaning?: 'waiting' | 'failed' | undefined;
  /** The kind of result that answers best. Unset while that depends on the text, or if a quoted phrase is not in it. */
  best?: 'skills' | 'pages' | 'passages';
}

/** Gives a function that shows each stage of a search. It ends with the last stage, or once a newer search starts. */
export async function loadFinder(show: (results: Results) => void) {
  const [index, catalog] = await Promise.all([
    fetchJson<SearchIndex>(`${base}search-index.json`),
    fetchJson<SearchCatalog>(`${base}search/catalog.json`),
  ]);
  const [ranker, facets] = [createRanker(index), new Map(catalog.facets)];
  const slugs = index.skills.map(({ slug }) => slug);
  const closenessTo = index.hasModel && ((query: string) => askModel({ base, slugs, query }));
  let latest = { key: '', hasFailed: true, ended: Promise.resolve() };

  /** Skills that share a name have a label that tells them apart. */
  function labelled(hit: FullTextHit): FullTextHit {
    const { name = '', label } = index.skills.find(({ slug }) => slug === hit.skill) ?? {};
    return label && hit.title.startsWith(name)
      ? { ...hit, title: label + hit.title.slice(name.length) }
      : hit;
  }

  async function run(search: typeof latest, { query, isPasted, mostPassages }: Request): Promise<void> {
    const [passes, isFiltered] = [passing(), chosenFilters().length > 0];
    const hits = query ? ranker.search(query, { limit: Infinity }) : [];
    const skills = hits.filter(({ slug }) => passes(facets.get(slug)));
    // The filters describe skills, so no other page passes them.
    const pages = isFiltered ? [] : pagesNamed(query, catalog.pages);
    const [first] = skills;
    const named = isName(query, first?.name) ? 'skills' : isName(query, pages[0]?.name) ? 'pages' : undefined;
    const about = `${first?.name} ${first?.description} ${first?.words.join(' ')}`;
    const mayBeQuotation = !named && (isQuoted(query) || looksCopied(query, about));
    const usual = (some: SearchHit[]) =>
      named ?? (some.length > 0 ? 'skills' : pages.length > 0 ? 'pages' : 'passages');
    let results: Results = {
      key: search.key,
      query,
      isFiltered,
      skills,
      pages,
      passages: [],
      hasMorePassages: false,
      facets: hits.map(({ slug }) => facets.get(slug)),
      text: query ? 'waiting' : 'searched',
      meaning: closenessTo && needsMeaning(query, hits) ? 'waiting' : undefined,
      best: mayBeQuotation ? undefined : usual(skills),
    };
    function update(stage: Partial<Results>): void {
      if (search !== latest) return;
      search.hasFailed ||= stage.text === 'failed' || stage.meaning === 'failed';
      show((results = { ...results, ...stage }));
    }
    function showMeant(all: SearchHit[]): void {
      const meant = all.filter(({ slug }) => passes(facets.get(slug)));
      const isSettled = results.best === undefined || results.passages.length > 0;
      const best = isSettled ? results.best : usual(meant);
      update({ skills: meant, facets: all.map(({ slug }) => facets.get(slug)), best, meaning: undefined });
    }
    show(results);
    if (!query) return;

    const withoutText = () => (isQuoted(query) ? results.best : usual(results.skills));
    if (!isPasted) setTimeout(() => results.best ?? update({ best: withoutText() }), PATIENCE_MILLISECONDS);

    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    if (search !== latest) return;
    // The model can take a minute to arrive, so nothing waits for it.
    if (results.meaning)
      searchByMeaning(ranker, closenessTo, query, { limit: Infinity }).then(showMeant, () =>
        update({ meaning: 'failed' }),
      );
    const within = isFiltered ? [...facets.keys()].filter((slug) => passes(facets.get(slug))) : undefined;
    const found =
      within?.length === 0
        ? { hits: [], hasMore: false }
        : await findInFullText({ base, query, limit: mostPassages, skills: within }).catch(() => undefined);
    if (!found) return update({ text: 'failed', best: withoutText() });

    const exact = found.hits.filter((hit) => hit.isExact).length;
    const isQuotation = mayBeQuotation && exact > 0 && (exact <= MOST_QUOTED_PAGES || isQuoted(query));
    update({
      passages: found.hits.map(labelled),
      hasMorePassages: found.hasMore,
      text: 'searched',
      best: isQuotation ? 'passages' : withoutText(),
    });
  }

  return (request: Request): Promise<void> => {
    const key = JSON.stringify([request.query, request.mostPassages, FILTER_NAMES.map(parameter)]);
    if (key === latest.key && !latest.hasFailed) return latest.ended;
    latest = { key, hasFailed: false, ended: latest.ended };
    return (latest.ended = run(latest, request));
  };
}

const lettersOf = (text: string) => runsOf(text).map(fold).join('');
const isName = (query: string, name = '') => lettersOf(name) !== '' && lettersOf(name) === lettersOf(query);

/** The plugins, collections and topics whose name and kind have every word of the query. The closest come first. */
function pagesNamed(query: string, pages: NamedPage[]): NamedPage[] {
  const wanted = wordsOf(query);
  function fits({ name, kind }: NamedPage): boolean {
    const own = wordsOf(name);
    const isOwn = (word: string) =>
      own.some((each) => each.startsWith(word) || termOf(each) === termOf(word));
    return (
      isName(query, name) || (wanted.some(isOwn) && wanted.every((word) => isOwn(word) || word === kind))
    );
  }
  const distance = ({ name }: NamedPage) => (isName(query, name) ? 0 : name.length);
  return pages.filter(fits).sort((left, right) => distance(left) - distance(right));
}
