/** A heading counts as the current one once it is this near the top. */
const READING_LINE = 140;

/** Opens the outlines where there is room beside the text, and marks the section being read. */
export function startOutline(): void {
  const wide = matchMedia('(min-width: 64rem)');
  const fit = () => {
    for (const details of document.querySelectorAll('.outline details'))
      details.toggleAttribute('open', wide.matches);
  };
  wide.addEventListener('change', fit);
  fit();

  const links = [...document.querySelectorAll<HTMLAnchorElement>('.outline a[href^="#"]')];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  let current: Element | undefined;
  function mark(): void {
    const passed = headings.findLastIndex(
      (heading) => heading && heading.getBoundingClientRect().top < READING_LINE,
    );
    if (links[passed] === current) return;
    current?.removeAttribute('aria-current');
    current = links[passed];
    current?.setAttribute('aria-current', 'location');
  }
  addEventListener('scroll', mark, { passive: true });
  mark();
}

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
