import { SkillsiteError } from '../../model/errors.ts';
import { htmlOf, type FullTextPage } from './pages.ts';

export interface IndexFile {
  path: string;
  content: Uint8Array;
}

/** Pagefind works in a process of its own. Its wrapper never answers if that dies, and the event loop runs dry. */
export async function runPagefind(pages: FullTextPage[]): Promise<IndexFile[]> {
  let onDeath: () => void = () => undefined;
  const death = new Promise<never>((_, reject) => {
    onDeath = () => reject(failure('its process ended early, as it does when memory runs out'));
    process.once('beforeExit', onDeath);
  });
  return Promise.race([indexOf(pages), death]).finally(() => process.off('beforeExit', onDeath));
}

async function indexOf(pages: FullTextPage[]): Promise<IndexFile[]> {
  const pagefind = await import('pagefind');
  const { index, errors } = await pagefind.createIndex({ forceLanguage: 'en' });
  if (!index) throw failure(errors[0]);
  try {
    // All are sent at once, so that Pagefind never waits for an answer to be read. It takes them in order.
    const added = pages.flatMap((page) => {
      const content = htmlOf(page);
      return content ? [index.addHTMLFile({ url: page.url, content })] : [];
    });
    const [result, ...others] = await Promise.all([index.getFiles(), ...added]);
    const [fault] = [...others, result].flatMap((answer) => answer.errors);
    if (fault) throw failure(fault);
    return result.files;
  } finally {
    await index.deleteIndex();
  }
}

function failure(cause = ''): SkillsiteError {
  return new SkillsiteError(
    `Pagefind could not index the site: ${cause}`,
    'Try again with more memory, or reinstall skillsite with its optional dependencies.',
  );
}
