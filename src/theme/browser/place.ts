/**
 * Shows what the address asks for, now and after Back, and returns to where the reader was. The browser
 * would restore its own place before the list has arrived. Tells whether there was a place to return to.
 */
export function keepPlace(list: Element, show: () => Promise<unknown>): Promise<boolean> {
  const state = () => (history.state ?? {}) as { listTop?: number };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let arriving: object | undefined;

  function save(): void {
    clearTimeout(timer);
    if (!arriving) history.replaceState({ ...state(), listTop: list.getBoundingClientRect().top }, '');
  }

  async function arrive(): Promise<boolean> {
    const { listTop } = (arriving = { ...state() });
    const turn = arriving;
    await show();
    if (turn !== arriving) return true;
    arriving = undefined;
    if (listTop !== undefined) scrollBy(0, list.getBoundingClientRect().top - listTop);
    return listTop !== undefined;
  }

  // Before a link is followed, or a menu adds a step.
  for (const type of ['click', 'change']) addEventListener(type, save, { capture: true });
  addEventListener('scroll', () => {
    // Safari throws when the history changes more than a hundred times in ten seconds.
    clearTimeout(timer);
    timer = setTimeout(save, 200);
  });
  addEventListener('popstate', arrive);
  return arrive();
}
