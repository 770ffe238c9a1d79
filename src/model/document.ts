import type { Span } from './position.ts';

export interface Heading extends Span {
  depth: number;
  text: string;
  anchor: string;
  /** False inside a quote, list or footnote. */
  topLevel: boolean;
}

/** A direct child of the document. `type` is its mdast type. */
export interface Block extends Span {
  type: string;
  ordered?: boolean;
  /** A list's items; `checked` is set on task items. */
  items?: (Span & { checked?: boolean })[];
}

/**
 * Text that may point at a file or a skill. `code` is a code span, `strong` a bold word, and
 * `mention` a `/name`, `@name`, `plugin:name` or "the some-name skill" in prose.
 */
export interface Reference extends Span {
  kind: 'link' | 'image' | 'wikilink' | 'code' | 'strong' | 'mention';
  /** The destination or content, as written. */
  value: string;
  /** The paragraph, heading or table row that holds it. */
  context: Span;
}

/** `at` is the offset where it shows. */
export interface FenceFault {
  /**
   * `unclosed` runs to the end of the file. `broken` is cut short where its list item or quote ends.
   * `interrupted` holds the opening of another fence, whose closing line then ends this one.
   */
  kind: 'unclosed' | 'broken' | 'interrupted';
  at: number;
}

export interface FrontmatterField {
  /** As YAML reads it. */
  value: unknown;
  /** The same, but with every scalar as the string that was typed: `1.10`, not 1.1. */
  typed: unknown;
  key: Span;
  span: Span;
  /** The text that YAML dropped from an unquoted value as a ` #` comment. */
  cutComment?: string;
  /** The entries of a map, such as `metadata`. */
  fields?: Map<string, FrontmatterField>;
}

/** What is wrong with a frontmatter block. The two frontmatter rules have the words for each `messageId`. */
export type FrontmatterProblem = Span & {
  /** Text to put in place of the span, where that is sure to be what the author meant. */
  replacement?: string;
} & (
    | { kind: 'missing'; messageId: 'missing' }
    | { kind: 'unclosed'; messageId: 'unclosed' }
    | { kind: 'not-first'; messageId: 'not-first'; values: { above: 'comment' | 'blank-line' | 'space' } }
    | { kind: 'language'; messageId: 'toml' }
    | { kind: 'language'; messageId: 'language'; values: { language: string } }
    | { kind: 'duplicate-key'; messageId: 'duplicate-key'; values: { key: string } }
    | { kind: 'not-a-map'; messageId: 'not-a-map' }
    | { kind: 'syntax'; messageId: 'wide-indent' }
    | { kind: 'syntax'; messageId: 'indented-key'; values: { key: string; under: string } }
    | { kind: 'syntax'; messageId: 'colon'; values: { key: string; colon: string } }
    | { kind: 'syntax'; messageId: 'value'; values: { key: string; typed: string; meant: string } }
    | { kind: 'syntax'; messageId: 'yaml'; values: { cause: string } }
  );

export type MarkdownLimit =
  | 'markdownBytes'
  | 'frontmatterBytes'
  | 'containerMarkers'
  | 'inlineDelimiters'
  | 'treeDepth'
  | 'treeNodes'
  | 'listItems'
  | 'tableCells';

export type DocumentProblem = { offset: number } & (
  { kind: 'not-utf8' } | { kind: 'limit-exceeded'; limit: MarkdownLimit }
);

export interface Frontmatter {
  /** The YAML between the fences. */
  span: Span;
  /** Whatever could be read, even when there are problems. */
  fields: Map<string, FrontmatterField>;
  problems: FrontmatterProblem[];
}

/** What is known of a Markdown file. Syntax trees are not kept: they would be most of the memory. */
export interface MarkdownDocument {
  /** The whole file, with LF line ends and no byte order mark. */
  text: string;
  /** The SHA-256 of the file's bytes, in hex. Empty for a file that was not read. */
  digest: string;
  /** Estimates, for the body and for the whole file. */
  tokens: { body: number; whole: number };
  hasBom: boolean;
  frontmatter: Frontmatter;
  bodyStart: number;
  headings: Heading[];
  blocks: Block[];
  references: Reference[];
  /** Every id that a link can point at. */
  anchors: Set<string>;
  comments: (Span & { text: string })[];
  /** From the first one with a `fault` on, the file's structure is not what its author meant. */
  fences: (Span & { language: string; fault?: FenceFault })[];
  /** Why the body was not parsed. */
  problem?: DocumentProblem;
}

export function bodyOf(document: MarkdownDocument): string {
  return document.text.slice(document.bodyStart);
}
