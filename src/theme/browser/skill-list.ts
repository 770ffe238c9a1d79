import type { Facets } from '../../model/filters.ts';
import { formatCount, plural } from '../../model/text.ts';
import { chosenFilters, onChoice, passing, showChoices, showCounts } from './filters.ts';
import { element, lazily, parameter } from './page.ts';
import { keepPlace } from './place.ts';
import { fetchOk } from './requests.ts';
import { statusLine } from './status.ts';

/** The attribute that each order goes by, largest first. Rows come sorted by name, which settles ties. */
const ORDERS = new Map([
  ['date', 'data-updated'],
  ['size', 'data-tokens'],
]);

/** Filters and sorts a list of skills by the parameters in the address. */
export function startSkillList(section: Element): void {
  const list = section.querySelector('.rows');
  const count = section.querySelector('.count');
  const retry = section.querySelector<HTMLElement>('.retry-filters');
  if (!list || !count || !retry) return;
  const pagination = section.querySelector('.pagination');
  const asBuilt = { rows: [...list.children], count: count.textContent };
  const isAsBuilt = () => chosenFilters().length === 0 && !ORDERS.has(parameter('sort'));
  const allRows = lazily(() =>
    loadRows(asBuilt.rows, pagination?.querySelector<HTMLAnchorElement>('.whole-catalog')?.href),
  );
  let loaded: Awaited<ReturnType<typeof allRows>> | undefined;
  let latest = 0;

  const apply = async () => {
    const turn = ++latest;
    const labels = showChoices();
    pagination?.toggleAttribute('hidden', !isAsBuilt());
    if (!loaded && !isAsBuilt()) {
      say('Loading the catalog…', 'waiting');
      loaded = await allRows().catch(() => loaded);
      if (turn !== latest) return;
    }
    if (loaded) showCounts(loaded.map(({ facets }) => facets));
    if (isAsBuilt()) return show(asBuilt.rows, asBuilt.count);
    if (!loaded) return show([], 'The catalog could not be loaded.', 'failed');

    const [passes, order] = [passing(), ORDERS.get(parameter('sort'))];
    const kept = loaded.filter(({ facets }) => passes(facets)).map(({ row }) => row);
    if (order)
      kept.sort((left, right) => Number(right.getAttribute(order)) - Number(left.getAttribute(order)));
    const total = plural(loaded.length, 'skill');
    show(
      kept.length > 0 ? kept : [element('li', { class: 'muted' }, 'No skill fits these filters.')],
      labels.length > 0 ? `${formatCount(kept.length)} of ${total}: ${labels.join(', ')}` : total,
    );
  };
  const say = statusLine(count, retry, () => {
    section.querySelector<HTMLElement>('.filters')?.focus();
    void apply();
  });
  const show = (rows: Element[], ...status: Parameters<typeof say>) => {
    list.replaceChildren(...rows);
    say(...status);
  };

  onChoice(apply);
  void keepPlace(section, apply).then((hasReturned) => {
    // A link that holds a search or a place in the page is about that.
    if (!hasReturned && !isAsBuilt() && !parameter('q') && !location.hash) section.scrollIntoView();
  });
}

/** The rows of the whole catalog where this page is one of several, and else its own. */
async function loadRows(own: Element[], wholeHref: string | undefined) {
  const page =
    wholeHref && new DOMParser().parseFromString(await (await fetchOk(wholeHref)).text(), 'text/html');
  return (page ? [...page.querySelectorAll('.skill-list .rows > li')] : own).map((row) => ({
    row,
    facets: JSON.parse(row.getAttribute('data-facets') ?? '') as Facets,
  }));
}
