import { formatCount, plural } from '../../../model/text.ts';
import { addressWith, element, lazily, parameter } from '../page.ts';
import { listenToControls, showChoices, showCounts, type Choose } from './controls.ts';
import { keepPlace } from './place.ts';
import { FILTER_NAMES, fitting, loadRows, ORDERS, type Row } from './rows.ts';

/** Filters and sorts a list of skills by the parameters in the address. */
export function startSkillList(section: Element): void {
  const list = section.querySelector('.rows');
  const count = section.querySelector('.count');
  const clear = section.querySelector<HTMLElement>('.clear-filters');
  const retry = section.querySelector<HTMLElement>('.retry-filters');
  const sort = section.querySelector<HTMLSelectElement>('.sort select');
  if (!list || !count || !clear || !retry || !sort) return;
  const pagination = section.querySelector('.pagination');
  const asBuilt = { rows: [...list.children], count: count.textContent };
  const place = keepPlace(section);
  const allRows = lazily(() =>
    loadRows(asBuilt.rows, pagination?.querySelector<HTMLAnchorElement>('.whole-catalog')?.href),
  );
  let loaded: Row[] | undefined;
  let latest = 0;

  // Hiding the button while it has the focus would send the keyboard back to the top of the page.
  const showClear = () => {
    const isUseful = FILTER_NAMES.some(parameter);
    clear.ariaDisabled = String(!isUseful);
    clear.hidden = !isUseful && document.activeElement !== clear;
  };
  const show = (rows: Element[], summary: string) => {
    list.replaceChildren(...rows);
    count.replaceChildren(summary);
    if (loaded) showCounts(loaded);
  };
  const isAsBuilt = () => !FILTER_NAMES.some(parameter) && !ORDERS.has(parameter('sort'));

  const apply = async () => {
    const turn = ++latest;
    const labels = showChoices();
    showClear();
    sort.selectedIndex = Math.max(
      0,
      [...sort.options].findIndex(({ value }) => value === parameter('sort')),
    );
    pagination?.toggleAttribute('hidden', !isAsBuilt());
    if (!loaded && !isAsBuilt()) {
      if (pagination) count.replaceChildren('Loading the catalog…');
      loaded = await allRows().catch(() => loaded);
      if (turn !== latest) return;
    }
    if (document.activeElement === retry && loaded) sort.focus();
    retry.hidden = isAsBuilt() || loaded !== undefined;
    if (isAsBuilt()) return show(asBuilt.rows, asBuilt.count);
    if (!loaded) return show([], 'The catalog could not be loaded.');

    const kept = fitting(loaded).sort(ORDERS.get(parameter('sort')) ?? (() => 0));
    const chosen = FILTER_NAMES.filter(parameter).map((name) => labels.get(name) ?? parameter(name));
    const total = plural(loaded.length, 'skill');
    show(
      kept.length > 0
        ? kept.map((row) => row.element)
        : [element('li', { class: 'muted' }, 'No skill fits these filters.')],
      chosen.length > 0 ? `${formatCount(kept.length)} of ${total}: ${chosen.join(', ')}` : total,
    );
  };

  const choose: Choose = (parameters, step = 'pushState') => {
    if (step === 'pushState') place.save();
    history[step](history.state, '', addressWith(parameters));
    void apply();
  };
  listenToControls(choose);
  sort.addEventListener('change', () => choose({ sort: sort.value }, 'replaceState'));
  clear.addEventListener('click', () => {
    if (FILTER_NAMES.some(parameter)) choose(Object.fromEntries(FILTER_NAMES.map((name) => [name, ''])));
  });
  clear.addEventListener('blur', showClear);
  retry.addEventListener('click', apply);
  addEventListener('popstate', () => apply().then(place.restore));

  if (isAsBuilt()) return place.startSaving();
  void apply().then(() => {
    // A link that holds a search or a place in the page is about that.
    if (!place.restore() && !parameter('q') && !location.hash) section.scrollIntoView();
    place.startSaving();
  });
}
