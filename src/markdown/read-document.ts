import type { MarkdownDocument } from '../model/document.ts';
import { limits } from '../model/limits.ts';
import { decodeUtf8 } from '../model/utf8.ts';
import { noFrontmatter, readFrontmatter } from './frontmatter.ts';
import { outlineOf } from './outline.ts';
import { LimitExceeded } from './parse-limits.ts';
import { parseMarkdown } from './parse.ts';
import { findReferences } from './references.ts';

/** Never throws on bad input: what stops the parsing becomes the document's `problem`. */
export function readDocument(bytes: Uint8Array): MarkdownDocument {
  const head = readHead(bytes);
  if (head.problem) return head;
  return withinLimits(head, () => {
    const tree = parseMarkdown(head.text, head.bodyStart);
    return { ...outlineOf(tree, head.text), references: findReferences(tree, head.text) };
  });
}

/** The text and its frontmatter, with the body not parsed. */
export function readHead(bytes: Uint8Array): MarkdownDocument {
  if (bytes.length > limits.markdownBytes)
    return unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
  const text = decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  // UTF-16 with no byte order mark decodes, but with a NUL beside each letter.
  if (text === undefined || text.slice(0, 2).includes('\0')) {
    return unreadDocument({ kind: 'not-utf8', offset: 0 });
  }
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return withinLimits({ ...unreadDocument(), text, hasBom }, () => readFrontmatter(text));
}

function withinLimits(
  document: MarkdownDocument,
  readMore: () => Partial<MarkdownDocument>,
): MarkdownDocument {
  try {
    return { ...document, ...readMore() };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return { ...document, problem: { kind: 'limit-exceeded', limit: error.limit, offset: error.offset } };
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
