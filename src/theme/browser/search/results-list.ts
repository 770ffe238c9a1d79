import { addressWith, element } from '../page.ts';
import { loadFinder, type Results } from './find.ts';
import { fill, pageLink, passageLink, sayResults, skillLink, type CreateView } from './hits.ts';

const MOST = { skills: 8, pages: 3, passages: 6 };

/** The list under the search box. Once a result is selected, only the reader moves the selection. */
export const createView: CreateView = async (box, input, say) => {
  const list = box.querySelector<HTMLElement>('.search-results') ?? element('div', {});
  const allResults = box.querySelector<HTMLAnchorElement>('.search-all') ?? element('a', {});
  const groups = {
    skills: group('Skills'),
    pages: group('Plugins, collections and topics'),
    passages: group('In the text'),
  };
  const options = () => [...list.querySelectorAll('a')];
  let shownKey = '';
  let selected: HTMLAnchorElement | undefined;

  function select(option: HTMLAnchorElement | undefined): void {
    selected = option;
    options().forEach((each, at) => {
      Object.assign(each, { id: `search.result.${at}`, tabIndex: -1, role: 'option' });
      each.ariaSelected = String(each === selected);
    });
    if (selected) input.setAttribute('aria-activedescendant', selected.id);
    else input.removeAttribute('aria-activedescendant');
  }

  function show(results: Results): void {
    const { query, skills, pages, passages, best, key } = results;
    groups.skills.show(skills.slice(0, MOST.skills).map(skillLink));
    groups.pages.show(pages.slice(0, MOST.pages).map(pageLink));
    groups.passages.show(passages.map(passageLink));
    if (key !== shownKey) {
      list.replaceChildren(...Object.values(groups).map(({ section }) => section));
      [shownKey, selected] = [key, undefined];
    } else if (!selected?.isConnected) selected = options().find(({ href }) => href === selected?.href);
    const leading = best && groups[best].section;
    if (leading && !selected && list.firstChild !== leading) list.prepend(leading);
    select(selected ?? leading?.querySelector('a') ?? undefined);
    list.hidden = allResults.hidden = options().length === 0;
    input.ariaExpanded = String(!list.hidden);
    allResults.search = addressWith({ q: query, sort: '' }).search;
    sayResults(say, results, MOST.skills);
  }

  const find = await loadFinder(show);
  return {
    update: (query, isPasted) => find({ query, isPasted, mostPassages: MOST.passages }),
    move(step) {
      const all = options();
      select(all.at(selected ? (all.indexOf(selected) + step) % all.length : Math.min(step, 0)));
      selected?.scrollIntoView({ block: 'nearest' });
    },
    follow() {
      selected?.click();
      return selected !== undefined;
    },
  };
};

function group(label: string) {
  const links = element('div', {});
  const heading = element('p', { role: 'presentation' }, label);
  const section = element('div', { role: 'group', 'aria-label': label }, heading, links);
  return { section, show: (items: Element[]) => fill(section, links, items) };
}
