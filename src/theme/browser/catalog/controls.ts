import { formatCount } from '../../../model/text.ts';
import { parameter } from '../page.ts';
import { fitting, has, type Row } from './rows.ts';

export type Choose = (parameters: Record<string, string>, step?: 'pushState' | 'replaceState') => void;

const groups = () => [...document.querySelectorAll<HTMLElement>('[data-filter]')];
const nameOf = (group: HTMLElement) => group.dataset.filter ?? '';
const isChosen = (name: string, value: string) => parameter(name).toLowerCase() === value.toLowerCase();

export function listenToControls(choose: Choose): void {
  for (const group of groups()) {
    const name = nameOf(group);
    for (const button of group.querySelectorAll('button')) {
      button.addEventListener('click', () =>
        choose({ [name]: isChosen(name, button.value) ? '' : button.value }),
      );
    }
    const select = group.querySelector('select');
    if (!select) continue;
    // Each arrow key changes a closed menu, and Back should not replay them.
    let byKey = false;
    select.addEventListener('keydown', ({ key }) => (byKey = key !== 'Enter' && key !== ' '));
    for (const type of ['pointerdown', 'blur']) select.addEventListener(type, () => (byKey = false));
    select.addEventListener('change', () =>
      choose({ [name]: select.value }, byKey ? 'replaceState' : 'pushState'),
    );
  }
}

/** Marks the values in the address as chosen, and returns their labels by filter. */
export function showChoices(): Map<string, string | undefined> {
  const labels = new Map<string, string | undefined>();
  for (const group of groups()) {
    const name = nameOf(group);
    for (const control of group.querySelectorAll<HTMLButtonElement | HTMLOptionElement>('button, option')) {
      const chosen = isChosen(name, control.value);
      if (chosen) labels.set(name, control.dataset.label);
      if (control instanceof HTMLButtonElement) control.ariaPressed = String(chosen);
    }
    const select = group.querySelector('select');
    if (select)
      select.selectedIndex = Math.max(
        0,
        [...select.options].findIndex(({ value }) => isChosen(name, value)),
      );
  }
  return labels;
}

/** Each count says what choosing that value would leave, given the other filters. */
export function showCounts(rows: Row[]): void {
  for (const group of groups()) {
    const others = fitting(rows, nameOf(group));
    const countOf = (value: string) =>
      formatCount(others.filter((row) => has(row, nameOf(group), value)).length);
    for (const button of group.querySelectorAll('button')) {
      const count = countOf(button.value);
      button.querySelector('small')?.replaceChildren(count);
      button.classList.toggle('empty', count === '0');
    }
    for (const option of group.querySelectorAll('option')) {
      if (option.value) option.text = `${option.dataset.label} (${countOf(option.value)})`;
    }
  }
}
