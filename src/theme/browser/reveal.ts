/** Opens the folds around the place that the address names, such as a folder in a long list of files. */
export function startRevealing(): void {
  function reveal(): void {
    const target = document.querySelector(':target');
    let closed = target?.closest('details:not([open])');
    if (!closed) return;
    for (; closed; closed = closed.closest('details:not([open])')) closed.toggleAttribute('open', true);
    target?.scrollIntoView();
  }
  addEventListener('hashchange', reveal);
  addEventListener('load', reveal);
  reveal();
}
