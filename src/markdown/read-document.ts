import type { Root } from 'mdast';
import type { MarkdownDocument } from '../model/document.ts';
import { sha256 } from '../model/hashes.ts';
import { limits } from '../model/limits.ts';
import { estimateTokens } from '../model/tokens.ts';
import { decodeUtf8 } from '../model/utf8.ts';
import { noFrontmatter, readFrontmatter } from './frontmatter.ts';
import { outlineOf } from './outline.ts';
import { LimitExceeded } from './parse-limits.ts';
import { parseMarkdown } from './parse.ts';
import { findReferences } from './references.ts';

/** Never throws on bad input: what stops the parsing becomes the document's `problem`. `trees` gets its tree. */
export function readDocument(
  bytes: Uint8Array,
  digest = sha256(bytes),
  trees?: Map<string, Root>,
): MarkdownDocument {
  const head = readHead(bytes, digest);
  if (head.problem) return head;
  return withinLimits(head, () => {
    const tree = parseMarkdown(head.text, head.bodyStart);
    trees?.set(digest, tree);
    return { ...outlineOf(tree, head.text), references: findReferences(tree, head.text) };
  });
}

/** The text and its frontmatter, with the body not parsed. */
export function readHead(bytes: Uint8Array, digest = sha256(bytes)): MarkdownDocument {
  if (bytes.length > limits.markdownBytes)
    return unreadDocument({ kind: 'limit-exceeded', limit: 'markdownBytes', offset: 0 });
  const text = decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  // UTF-16 with no byte order mark decodes, but with a NUL beside each letter.
  if (text === undefined || text.slice(0, 2).includes('\0')) {
    return unreadDocument({ kind: 'not-utf8', offset: 0 });
  }
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const head = withinLimits({ ...unreadDocument(), text, digest, hasBom }, () => readFrontmatter(text));
  head.tokens = { body: estimateTokens(text.slice(head.bodyStart)), whole: estimateTokens(text) };
  return head;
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
    digest: '',
    tokens: { body: 0, whole: 0 },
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
