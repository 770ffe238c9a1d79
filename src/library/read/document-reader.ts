import type { ContentCache } from '../../cache/content-cache.ts';
import { readDocument, readHead, unreadDocument } from '../../markdown/read-document.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { defineLazily, once } from '../../model/lazy.ts';

/** `digest` is the hash of the bytes. */
export type DocumentReader = (bytes: Uint8Array, digest: string) => MarkdownDocument;

const IN_HEAD = new Set<keyof MarkdownDocument>(['text', 'hasBom', 'frontmatter', 'bodyStart']);

export function documentReader(cache: ContentCache | undefined, lazy: boolean): DocumentReader {
  const read: DocumentReader = (bytes, digest) =>
    cache ? cache.remember(['document', digest], () => readDocument(bytes)) : readDocument(bytes);
  if (!lazy) return read;
  return (bytes, digest) => {
    const [head, whole] = [once(() => readHead(bytes)), once(() => read(bytes, digest))];
    const document = unreadDocument();
    for (const key of Object.keys(document) as (keyof MarkdownDocument)[]) {
      defineLazily(document, key, () => (IN_HEAD.has(key) ? head() : whole())[key]);
    }
    return document;
  };
}
