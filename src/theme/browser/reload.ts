// Only `dev` serves this. It asks rather than listens: an open stream per tab would use up the six connections.
import { keepDetailsOpen } from './keep-open.ts';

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
