// Pagefind takes its pages through a pipe, so it would idle whenever the thread that feeds it was rendering.
import { close, createIndex } from 'pagefind';
import { answerRequests } from '../../threads/thread.ts';
import { htmlOf } from './page-html.ts';
import type { FullTextPage } from './pages.ts';

/** Pagefind's ready-made interfaces, which the site does not use. */
const UNUSED = /^pagefind-.*(ui|highlight)\./;

async function indexPages(pages: FullTextPage[]) {
  const { index, errors } = await createIndex({ forceLanguage: 'en', includeCharacters: '#+' });
  if (!index) throw new Error(errors[0]);
  try {
    // All are sent at once, and Pagefind takes them in order.
    const added = pages.flatMap((page) => {
      const content = htmlOf(page);
      return content ? [index.addHTMLFile({ url: page.url, content })] : [];
    });
    const answers = await Promise.all([index.getFiles(), ...added]);
    const [fault] = answers.flatMap((answer) => answer.errors);
    if (fault) throw new Error(fault);
    // A small buffer is a view of a shared pool, all of which a message would copy.
    const used = answers[0].files.filter(({ path }) => !UNUSED.test(path));
    return used.map(({ path, content }) => ({ path, content: new Uint8Array(content) }));
  } finally {
    await close();
  }
}

// A quarter of the usual size compresses sooner, and a search fetches a piece of every shard for each word.
// Pagefind does not promise to keep this setting, and nothing but speed depends on it.
process.env.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE = '5000';
// Pagefind's wrapper logs a stack trace for each page that it can no longer send.
console.error = () => undefined;
// It also has only one process, which each index closes to give its memory back.
let turn: Promise<unknown> = Promise.resolve();
answerRequests((pages: FullTextPage[]) => (turn = turn.catch(() => undefined).then(() => indexPages(pages))));
