import type { MarkdownDocument } from '../model/document.ts';
import { decodeUtf8 } from '../model/utf8.ts';
import { noFrontmatter, readFrontmatter } from './frontmatter.ts';
import { outlineOf } from './outline.ts';
import { LimitExceeded } from './parse-limits.ts';
import { parseMarkdown } from './parse.ts';
import { findReferences } from './references.ts';

/** Never throws on bad input: what stops the parsing becomes the document's `problem`. */
export function readDocument(bytes: Uint8Array): MarkdownDocument {
  const text = decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  // UTF-16 with no byte order mark decodes, but with a NUL beside each letter.
  if (text === undefined || text.slice(0, 2).includes('\0')) {
    return unreadDocument({
      kind: 'not-utf8',
      message: 'The file is not UTF-8.',
      hint: 'Save it as UTF-8.',
      offset: 0,
    });
  }
  const document = {
    ...unreadDocument(),
    text,
    hasBom: bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf,
  };
  try {
    Object.assign(document, readFrontmatter(text));
    const tree = parseMarkdown(text, document.bodyStart);
    return { ...document, ...outlineOf(tree, text), references: findReferences(tree, text) };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const hint = 'Split it up, or move the bulk into a file that is not Markdown.';
    return {
      ...document,
      problem: { kind: 'limit-exceeded', message: error.message, hint, offset: error.offset },
    };
  }
}

export function unreadDocument(problem?: MarkdownDocument['problem']): MarkdownDocument {
  return {
    text: '',
    hasBom: false,
    frontmatter: noFrontmatter(),
    bodyStart: 0,
    headings: [],
    blocks: [],
    references: [],
    anchors: new Set(),
    comments: [],
    fences: [],
    problem,
  };
}
