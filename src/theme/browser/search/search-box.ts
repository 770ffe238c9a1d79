import { addressWith, base, lazily, parameter } from '../page.ts';
import { wordsOfAddress } from './dead-address.ts';

/** Wires up the page's one search box. The code that searches is fetched only once the box is used. */
export function startSearchBox(box: HTMLElement): void {
  const input = box.querySelector('input');
  const status = box.querySelector('[role=status]');
  const retry = box.querySelector<HTMLElement>('.search-retry');
  if (!input || !status || !retry) return;
  const dialog = box.closest('dialog');
  let stage: 'code' | 'index' | 'ready' = 'code';

  const say = (text: string, failed = false) => {
    status.textContent = text;
    retry.hidden = !failed;
  };
  const view = lazily(async () => {
    const { createView } = await (box.closest('.search-page')
      ? import('./results-page.ts')
      : import('./results.ts'));
    stage = 'index';
    const created = await createView(box, input, say);
    stage = 'ready';
    say('');
    return created;
  });
  const search = async () => {
    if (stage !== 'ready' && input.value.trim()) say('Loading the search index…');
    const shown = await view().catch(() => say('The search index could not be loaded.', true));
    shown?.update();
    return shown;
  };

  let urlTimer: ReturnType<typeof setTimeout> | undefined;
  const storeQuery = () => {
    clearTimeout(urlTimer);
    history.replaceState(history.state, '', addressWith({ q: input.value.trim() }));
  };
  const clear = () => {
    input.value = '';
    storeQuery();
    if (stage === 'ready') void search();
  };
  const open = (options?: FocusOptions) => {
    if (dialog && !dialog.open) dialog.showModal();
    input.focus(options);
    input.select();
  };

  input.addEventListener('focus', search);
  input.addEventListener('input', () => {
    // Safari throws when the address changes more than a hundred times in ten seconds.
    clearTimeout(urlTimer);
    urlTimer = setTimeout(storeQuery, 120);
    void search();
  });
  input.form?.addEventListener('submit', async (event) => {
    event.preventDefault();
    storeQuery();
    await (await search())?.follow();
  });
  input.addEventListener('keydown', (event) => {
    // An input method uses these keys to choose among its own candidates.
    if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    const step = event.key === 'ArrowDown' ? 1 : -1;
    if (event.key !== 'Escape') view().then(({ move }) => move(step), search);
    else if (dialog) dialog.close();
    else if (input.value) clear();
    else input.blur();
  });
  box.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('a')) storeQuery();
  });
  retry.addEventListener('click', () => {
    storeQuery();
    // Chromium never asks again for a module that failed, until the page is loaded again.
    if (stage === 'code') return location.reload();
    input.focus();
    void search();
  });
  addEventListener('online', () => retry.hidden || search());
  addEventListener('popstate', () => {
    if (dialog || input.value.trim() === parameter('q')) return;
    input.value = parameter('q');
    void search();
  });

  dialog?.addEventListener('close', clear);
  dialog?.addEventListener('click', ({ target }) => {
    const link = target instanceof Element ? target.closest('a') : null;
    // A hit on this very page only scrolls it, which would leave the dialog in the way.
    if (target === dialog || link?.pathname === location.pathname) dialog.close();
  });
  document.querySelector('.search-opener')?.addEventListener('click', () => open());
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, target } = event;
    const isTyping =
      target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');
    if (ctrlKey || metaKey ? key.toLowerCase() !== 'k' : key !== '/' || isTyping) return;
    event.preventDefault();
    open();
  });

  input.value ||= parameter('q');
  if (box.closest('.not-found')) input.value ||= wordsOfAddress(location.pathname.slice(base.length));
  if (!input.value && !box.closest('.search-page')) return;
  // After Back, the browser puts the page where the reader left it.
  open({ preventScroll: true });
  void search();
}
