/**
 * Keeps the reader's place in the history entry. The browser restores its own before a filtered
 * list has arrived, and so lands in the wrong one.
 */
export function keepPlace(list: Element): { save(): void; restore(): boolean; startSaving(): void } {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const state = () => (history.state ?? {}) as { listTop?: number };
  function save(): void {
    clearTimeout(timer);
    history.replaceState({ ...state(), listTop: list.getBoundingClientRect().top }, '');
  }
  return {
    save,
    restore() {
      clearTimeout(timer);
      const { listTop } = state();
      if (listTop !== undefined) scrollBy(0, list.getBoundingClientRect().top - listTop);
      return listTop !== undefined;
    },
    startSaving() {
      addEventListener('click', ({ target }) => target instanceof Element && target.closest('a') && save());
      addEventListener('scroll', () => {
        // Safari throws when the history changes more than a hundred times in ten seconds.
        clearTimeout(timer);
        timer = setTimeout(save, 200);
      });
    },
  };
}
