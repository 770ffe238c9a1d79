import { onChoice } from '../filters.ts';
import { addressWith, base, lazily, parameter } from '../page.ts';
import { keepPlace } from '../place.ts';
import { statusLine } from '../status.ts';
import { wordsOfAddress } from './dead-address.ts';
import type { View } from './hits.ts';

/** Wires up the page's one search box. The code that searches is fetched only once the box is used. */
export function startSearchBox(box: HTMLElement): void {
  const input = box.querySelector('input');
  const status = box.querySelector('[role=status]');
  const retry = box.querySelector<HTMLElement>('.search-retry');
  if (!input || !status || !retry) return;
  const [dialog, resultsPage] = [box.closest('dialog'), box.closest('.search-page')];
  let view: View | undefined;
  let hasCode = false;
  let isPasted = true;

  const say = statusLine(status, retry, () => {
    storeQuery();
    // Chromium never asks again for a module that failed, until the page is loaded again.
    if (!hasCode) return location.reload();
    if (document.activeElement === retry) input.focus();
    void search();
  });
  const load = lazily(async () => {
    const { createView } = await (resultsPage ? import('./results-page.ts') : import('./results-list.ts'));
    hasCode = true;
    view = await createView(box, input, say);
  });
  const ready = async () => {
    if (!view && input.value.trim()) say('Loading the search index…', 'waiting');
    await load().catch(() => say('The search index could not be loaded.', 'failed'));
  };
  const update = () => view?.update(input.value.trim(), isPasted);
  const search = () => ready().then(update);

  let urlTimer: ReturnType<typeof setTimeout> | undefined;
  const storeQuery = () => {
    clearTimeout(urlTimer);
    history.replaceState(history.state, '', addressWith({ q: input.value.trim() }));
  };
  const clear = () => {
    input.value = '';
    storeQuery();
    if (view) void update();
    else say('');
  };
  const open = (options?: FocusOptions) => {
    if (dialog && !dialog.open) dialog.showModal();
    input.focus(options);
    input.select();
  };

  input.addEventListener('focus', search);
  input.addEventListener('input', (event) => {
    const added = (event instanceof InputEvent && event.data) || '';
    isPasted = added.length > 1 || (isPasted && input.value.length > 1);
    // Safari throws when the address changes more than a hundred times in ten seconds.
    clearTimeout(urlTimer);
    urlTimer = setTimeout(storeQuery, 120);
    void search();
  });
  input.form?.addEventListener('submit', async (event) => {
    event.preventDefault();
    storeQuery();
    const entered = input.value;
    await ready();
    const ended = update();
    // Nothing is selected while a passage may yet turn out to be the answer.
    if (input.value !== entered || view?.follow()) return;
    await ended;
    if (input.value === entered) view?.follow();
  });
  input.addEventListener('keydown', (event) => {
    // An input method uses these keys to choose among its own candidates.
    if (event.isComposing || !['ArrowDown', 'ArrowUp', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== 'Escape') view?.move(event.key === 'ArrowDown' ? 1 : -1);
    else if (dialog) dialog.close();
    else if (input.value) clear();
    else input.blur();
  });
  box.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('a')) storeQuery();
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

  onChoice(update);
  addEventListener('popstate', () => {
    if (dialog) return;
    clearTimeout(urlTimer);
    input.value = parameter('q');
    if (view || input.value) void search();
  });

  input.value ||= parameter('q');
  if (box.closest('.not-found')) input.value ||= wordsOfAddress(location.pathname.slice(base.length));
  if (!input.value && !resultsPage) return;
  // After Back, the page goes to where the reader left it.
  open({ preventScroll: true });
  if (resultsPage) void keepPlace(resultsPage, search);
  else void search();
}
