import { readDocument, readHead, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { defineLazily, once } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';

/** `digest` is the hash of the bytes. */
export type DocumentReader = (bytes: Uint8Array, digest: string) => MarkdownDocument;

const IN_HEAD = new Set<keyof MarkdownDocument>([
  'text',
  'digest',
  'tokens',
  'hasBom',
  'frontmatter',
  'bodyStart',
]);

export function documentReader(remember: Library['remember'] | undefined, lazy: boolean): DocumentReader {
  const read: DocumentReader = (bytes, digest) =>
    remember
      ? remember(['document', digest], () => readDocument(bytes, digest))
      : readDocument(bytes, digest);
  if (!lazy) return read;
  return (bytes, digest) => {
    const [head, whole] = [once(() => readHead(bytes, digest)), once(() => read(bytes, digest))];
    const document = unreadDocument();
    for (const key of Object.keys(document) as (keyof MarkdownDocument)[]) {
      defineLazily(document, key, () => (IN_HEAD.has(key) ? head() : whole())[key]);
    }
    return document;
  };
}
