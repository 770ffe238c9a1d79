import { addressWith, lazily, parameter } from '../page.ts';

/** Wires up the page's one search box. The code that searches is fetched only once the box is used. */
export function startSearchBox(box: HTMLElement): void {
  const input = box.querySelector('input');
  const status = box.querySelector('.search-status');
  const list = box.querySelector<HTMLElement>('.search-results');
  if (!input || !status || !list) return;
  const dialog = box.closest('dialog');
  const results = lazily(async () => (await import('./results.ts')).createResults(input, list, status));

  const search = async () => {
    try {
      await (await results()).update();
    } catch {
      status.textContent = 'The search index could not be loaded. Check the connection, then type again.';
    }
  };
  const setQuery = (query: string) => {
    input.value = query;
    history.replaceState(null, '', addressWith({ q: query.trim() }));
  };
  const open = () => {
    if (dialog && !dialog.open) dialog.showModal();
    input.focus();
    input.select();
  };

  let urlTimer: ReturnType<typeof setTimeout> | undefined;
  input.addEventListener('focus', search);
  input.addEventListener('input', () => {
    // Safari throws when the address changes more than a hundred times in ten seconds.
    clearTimeout(urlTimer);
    urlTimer = setTimeout(() => history.replaceState(null, '', addressWith({ q: input.value.trim() })), 120);
    void search();
  });
  input.form?.addEventListener('submit', async (event) => {
    event.preventDefault();
    setQuery(input.value);
    await (await results()).follow();
  });
  input.addEventListener('keydown', (event) => {
    // An input method uses these keys to choose among its own candidates.
    if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== 'Escape') void results().then(({ move }) => move(event.key === 'ArrowDown' ? 1 : -1));
    else if (dialog) dialog.close();
    else if (!input.value) input.blur();
    else {
      setQuery('');
      void search();
    }
  });

  dialog?.addEventListener('close', () => setQuery(''));
  dialog?.addEventListener('click', ({ target }) => {
    const link = target instanceof Element ? target.closest('a') : null;
    // A hit on this very page only scrolls it, which would leave the dialog in the way.
    if (target === dialog || link?.pathname === location.pathname) dialog.close();
  });
  document.querySelector('.search-opener')?.addEventListener('click', open);
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, target } = event;
    const isTyping =
      target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');
    if (ctrlKey || metaKey ? key.toLowerCase() !== 'k' : key !== '/' || isTyping) return;
    event.preventDefault();
    open();
  });

  input.value ||= parameter('q');
  if (!input.value) return;
  open();
  void search();
}
