import { formatCount, plural } from '../../../model/text.ts';
import { isQuoted } from '../../../search/passages.ts';
import { addressWith, element } from '../page.ts';
import { findInFullText, pauseInTyping, type FullTextHit } from './full-text.ts';
import { loadRanker, passageLink, skillLink, summary } from './hits.ts';
import type { CreateView } from './view.ts';

const MOST_SKILLS = 8;
const MOST_PASSAGES = 6;
/** So many words, found side by side on so few pages, were copied from there. */
const QUOTATION = { words: 4, pages: 3 };

/** The list under the search box: the ranker's skills at once, then hits in the full text. */
export const createView: CreateView = async (box, input, say) => {
  const ranker = await loadRanker();
  const list = box.querySelector<HTMLElement>('.search-results') ?? element('div', {});
  const allResults = box.querySelector<HTMLAnchorElement>('.search-all') ?? element('a', {});
  const options = () => [...list.querySelectorAll('a')];
  /** A new object for each search, so that a late answer can tell that it is out of date. */
  let shown = { query: '', failed: false, moved: false };
  let fullTextShown = Promise.resolve();
  let active = 0;

  function activate(at: number): void {
    const all = options();
    active = all.length > 0 ? (at + all.length) % all.length : 0;
    all.forEach((option, index) => {
      Object.assign(option, { id: `search.result.${index}`, tabIndex: -1 });
      option.role = 'option';
      option.ariaSelected = String(index === active);
    });
    list.hidden = allResults.hidden = all.length === 0;
    input.ariaExpanded = String(all.length > 0);
    if (all.length > 0) input.setAttribute('aria-activedescendant', `search.result.${active}`);
    else input.removeAttribute('aria-activedescendant');
  }

  function group(label: string, links: Element[]): Element[] {
    const heading = element('p', { role: 'presentation' }, label);
    return links.length > 0
      ? [element('div', { role: 'group', 'aria-label': label }, heading, ...links)]
      : [];
  }

  async function showFullText(search: typeof shown, skills: string | undefined, isName: boolean) {
    await pauseInTyping();
    if (search !== shown) return;
    const found = await findInFullText({ query: search.query, limit: MOST_PASSAGES });
    if (search !== shown) return;
    const hits = found?.hits ?? [];
    const quoted = isName || search.moved ? [] : quotationsOf(search.query, hits);
    if (quoted.length > 0) list.prepend(...group('In the text', quoted.map(passageLink)));
    else list.append(...group('In the text', hits.map(passageLink)));
    activate(active);
    search.failed = !found;
    const listed =
      found && quoted.length > 0
        ? { ...found, hits: quoted, hasMore: found.hasMore || hits.length > quoted.length }
        : found;
    say(summary(search.query, skills, listed), search.failed);
  }

  function update(): void {
    const query = input.value.trim();
    if (query === shown.query && !shown.failed) return;
    shown = { query, failed: false, moved: false };
    const hits = query ? ranker.search(query, { limit: Infinity }) : [];
    list.replaceChildren(...group('Skills', hits.slice(0, MOST_SKILLS).map(skillLink)));
    activate(0);
    const total = hits.length > 0 ? plural(hits.length, 'skill') : undefined;
    const skills = hits.length > MOST_SKILLS ? `${formatCount(MOST_SKILLS)} of ${total}` : total;
    say(query && `${skills ? `${skills}. ` : ''}Searching the text…`);
    const isName = hits[0]?.name === query.toLowerCase().replace(/\s+/g, '-');
    if (query) fullTextShown = showFullText(shown, skills, isName);
    pointAtAllResults();
  }

  /** The link takes along the page's filters, which can change at any time. */
  const pointAtAllResults = () => (allResults.search = addressWith({ q: shown.query }).search);
  for (const type of ['focus', 'pointerenter', 'click']) allResults.addEventListener(type, pointAtAllResults);

  return {
    update,
    move(step) {
      shown.moved = true;
      activate(active + step);
      options()[active]?.scrollIntoView({ block: 'nearest' });
    },
    async follow() {
      if (options().length === 0) await fullTextShown;
      options()[active]?.click();
    },
  };
};

/** The passages that the query was copied from, which go above the skills. */
function quotationsOf(query: string, hits: FullTextHit[]): FullTextHit[] {
  const exact = hits.filter((hit) => hit.isExact);
  const isCopied = query.split(/\s+/).length >= QUOTATION.words && exact.length <= QUOTATION.pages;
  return isCopied || isQuoted(query) ? exact : [];
}
