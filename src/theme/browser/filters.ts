import { formatCount, plural } from '../../model/text.ts';
import { addressWith, element, fetchOk, lazily, parameter } from './page.ts';

const NAMES = ['group', 'tag', 'owner', 'layer', 'does'];

/** Narrows the catalog by the URL's `group`, `tag`, `owner`, `layer` and `does`. */
export function startFilters(list: Element): void {
  const count = document.querySelector('.count');
  const clear = document.querySelector('.clear-filters');
  const pagination = document.querySelector('.pagination');
  const unfiltered = { rows: [...list.children], count: count?.textContent ?? '' };

  const allRows = lazily(async () => {
    const whole = pagination?.querySelector<HTMLAnchorElement>('.whole-catalog');
    const page =
      whole && new DOMParser().parseFromString(await (await fetchOk(whole.href)).text(), 'text/html');
    return (page ? [...page.querySelectorAll('.rows > li')] : unfiltered.rows).map((row) => ({
      row,
      facets: JSON.parse(row.getAttribute('data-facets') ?? '{}') as Record<string, string[]>,
    }));
  });

  async function apply(): Promise<void> {
    const { search } = location;
    const chosen = NAMES.filter(parameter);
    showChoices();
    clear?.toggleAttribute('hidden', chosen.length === 0);
    pagination?.toggleAttribute('hidden', chosen.length > 0);
    if (chosen.length === 0) return show(unfiltered.rows, unfiltered.count);
    const all = await allRows().catch(() => undefined);
    if (search !== location.search) return;
    if (!all) return show([], 'The catalog could not be loaded. Try again.');
    const kept = all.filter(({ facets }) => chosen.every((name) => facets[name]?.includes(parameter(name))));
    const summary = `${formatCount(kept.length)} of ${plural(all.length, 'skill')}: ${chosen.map(parameter).join(', ')}`;
    show(
      kept.map(({ row }) => row),
      summary,
    );
  }

  function show(rows: Element[], summary: string): void {
    list.replaceChildren(
      ...(rows.length > 0 ? rows : [element('li', { class: 'muted' }, 'No skill fits these filters.')]),
    );
    count?.replaceChildren(summary);
  }

  function choose(parameters: Record<string, string>): void {
    history.pushState(null, '', addressWith(parameters));
    void apply();
  }

  for (const group of document.querySelectorAll<HTMLElement>('[data-filter]')) {
    const name = group.dataset.filter ?? '';
    for (const button of group.querySelectorAll('button')) {
      button.addEventListener('click', () =>
        choose({ [name]: parameter(name) === button.value ? '' : button.value }),
      );
    }
    const select = group.querySelector('select');
    select?.addEventListener('change', () => choose({ [name]: select.value }));
  }
  clear?.addEventListener('click', () => choose(Object.fromEntries(NAMES.map((name) => [name, '']))));
  addEventListener('popstate', apply);
  if (NAMES.some(parameter)) void apply();
}

function showChoices(): void {
  for (const group of document.querySelectorAll<HTMLElement>('[data-filter]')) {
    const value = parameter(group.dataset.filter ?? '');
    for (const button of group.querySelectorAll('button'))
      button.ariaPressed = String(button.value === value);
    const select = group.querySelector('select');
    if (select)
      select.selectedIndex = Math.max(
        0,
        [...select.options].findIndex((option) => option.value === value),
      );
  }
}
