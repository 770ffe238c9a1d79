// The menus above a list of skills. What is chosen lives in the address, and each choice is a step for Back.
import { FILTER_NAMES, type Facets, type FilterName } from '../../model/filters.ts';
import { formatCount } from '../../model/text.ts';
import { addressWith, element, parameter } from './page.ts';

const menus = () => [...document.querySelectorAll<HTMLSelectElement>('.filters select')];
const isFilter = (name: string): name is FilterName => FILTER_NAMES.some((known) => known === name);
const isSame = (left: string, right: string) => left.toLowerCase() === right.toLowerCase();

export const chosenFilters = () => FILTER_NAMES.filter(parameter);

/** A test of whether a skill passes the filters that are now in the address. */
export function passing(except?: FilterName): (facets: Facets | undefined) => boolean {
  const chosen = chosenFilters()
    .filter((name) => name !== except)
    .map((name) => [name, parameter(name)] as const);
  return (facets) => chosen.every(([name, value]) => facets?.[name].some((own) => isSame(own, value)));
}

const listeners: (() => void)[] = [];
export const onChoice = (listener: () => void) => void listeners.push(listener);

export function startFilters(): void {
  function choose(parameters: Record<string, string>, isNewStep = true): void {
    history[isNewStep ? 'pushState' : 'replaceState'](history.state, '', addressWith(parameters));
    for (const listener of listeners) listener();
  }

  for (const menu of menus()) {
    // Each arrow key or letter changes a closed menu. Back undoes a run of them as one choice.
    let [byKey, isInRun] = [false, false];
    const endRun = () => (byKey = isInRun = false);
    menu.addEventListener('keydown', ({ key }) =>
      key === 'Enter' || key === ' ' ? endRun() : (byKey = true),
    );
    for (const type of ['pointerdown', 'blur']) menu.addEventListener(type, endRun);
    addEventListener('popstate', endRun);
    menu.addEventListener('change', () => {
      choose({ [menu.name]: menu.value }, !isInRun);
      [byKey, isInRun] = [false, byKey];
    });
  }
  document.querySelector('.clear-filters')?.addEventListener('click', () => {
    // The button is about to be hidden, which would send the keyboard back to the top of the page.
    document.querySelector<HTMLElement>('.filters')?.focus();
    choose(Object.fromEntries(FILTER_NAMES.map((name) => [name, ''])));
  });
}

/** Sets the menus to what the address says, and gives the labels of the chosen filters. */
export function showChoices(): string[] {
  const labels = new Map<string, string | undefined>();
  for (const menu of menus()) {
    const value = parameter(menu.name);
    let option = [...menu.options].find((each) => isSame(each.value, value));
    // A link can choose a value too rare for the menu.
    if (isFilter(menu.name))
      option ??= menu.appendChild(element('option', { value, 'data-label': value }, value));
    menu.selectedIndex = option?.index ?? 0;
    labels.set(menu.name, option?.dataset.label);
    if (value) menu.closest('label')?.removeAttribute('hidden');
  }
  document.querySelector('.clear-filters')?.toggleAttribute('hidden', chosenFilters().length === 0);
  return chosenFilters().map((name) => labels.get(name) ?? parameter(name));
}

/** Each count says how many of these skills that value would leave, given the other filters. */
export function showCounts(skills: (Facets | undefined)[]): void {
  for (const { name, options } of menus()) {
    if (!isFilter(name)) continue;
    const counts = new Map<string, number>();
    for (const facets of skills.filter(passing(name))) {
      const values = new Set(facets?.[name].map((value) => value.toLowerCase()));
      for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    for (const option of options) {
      const count = counts.get(option.value.toLowerCase()) ?? 0;
      if (option.value) option.text = `${option.dataset.label} (${formatCount(count)})`;
    }
  }
}
