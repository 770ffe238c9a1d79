// Only `dev` serves this. It asks rather than listens: an open stream per tab would use up the six connections.

const KEY = `skillsite-open ${location.pathname}`;

/** An edit may change a summary's counts, and which others come before it. */
function byName(): Map<string, HTMLDetailsElement> {
  const named = new Map<string, HTMLDetailsElement>();
  for (const details of document.querySelectorAll('details')) {
    const summary = details.querySelector('summary');
    let name = details.id || (summary?.firstChild?.textContent ?? '').replace(/\b[\d,]+ \w+/g, '');
    while (named.has(name)) name += '+';
    named.set(name, details);
  }
  return named;
}

/** Carries the lists that a reader has opened across the reload that follows a save. */
function keepDetailsOpen(): void {
  const wereOpen = JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as string[];
  sessionStorage.removeItem(KEY);
  for (const [name, details] of byName()) details.open ||= wereOpen.includes(name);
  addEventListener('pagehide', () => {
    const open = [...byName()].flatMap(([name, details]) => (details.open ? name : []));
    sessionStorage.setItem(KEY, JSON.stringify(open));
  });
}

const script = new URL(import.meta.url);
const POLL_MILLISECONDS = 200;

async function check(): Promise<void> {
  const revision = document.hidden
    ? undefined
    : await fetch(new URL('revision', script)).then(
        (response) => response.text(),
        () => undefined,
      );
  if (revision && `?${revision}` !== script.search) location.reload();
  else setTimeout(check, revision ? POLL_MILLISECONDS : 5 * POLL_MILLISECONDS);
}

keepDetailsOpen();
void check();
