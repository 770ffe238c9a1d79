// Pagefind takes its pages through a pipe, so it would idle whenever the thread that feeds it was rendering.
import { parentPort, workerData } from 'node:worker_threads';
import { close, createIndex } from 'pagefind';
import { htmlOf } from './page-html.ts';
import type { FullTextPage } from './pages.ts';

/** Pagefind's ready-made interfaces, which the site does not use. */
const UNUSED = /^pagefind-.*(ui|highlight)\./;

async function indexPages(): Promise<void> {
  const { index, errors } = await createIndex({ forceLanguage: 'en' });
  if (!index) throw new Error(errors[0]);
  try {
    // All are sent at once, and Pagefind takes them in order.
    const added = (workerData as FullTextPage[]).flatMap((page) => {
      const content = htmlOf(page);
      return content ? [index.addHTMLFile({ url: page.url, content })] : [];
    });
    const answers = await Promise.all([index.getFiles(), ...added]);
    const [fault] = answers.flatMap((answer) => answer.errors);
    if (fault) throw new Error(fault);
    // A small buffer is a view of a shared pool, all of which a message would copy.
    const used = answers[0].files.filter(({ path }) => !UNUSED.test(path));
    parentPort?.postMessage(used.map(({ path, content }) => ({ path, content: new Uint8Array(content) })));
  } finally {
    await close();
  }
}

// Were this awaited, Node would print a warning whenever Pagefind's process died first, as it does on Ctrl-C.
void indexPages();
