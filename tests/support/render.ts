import { ContentCache } from '../../src/cache/content-cache.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { renderDocument } from '../../src/site/documents/render-document.ts';

/** Markdown as a page shows it, where no link leads anywhere. */
export const rendered = (text) =>
  renderDocument(readDocument(Buffer.from(text)), { hrefs: new Map(), images: new Map() }).value(
    new ContentCache(),
  );
