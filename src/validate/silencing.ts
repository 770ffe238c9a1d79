import type { MarkdownDocument } from '../model/document.ts';
import { oncePer } from '../model/lazy.ts';
import type { Span } from '../model/position.ts';

/** A `skillsite-disable` comment. */
export interface Directive {
  comment: Span;
  rules: string[];
  /** The text that it silences. */
  covers: Span;
}

const DIRECTIVE = /^(?:<!--|#)?\s*skillsite-disable(-next-line|-line)?(?![\w-])/;
const YAML_DIRECTIVE = /(?<=^|[ \t])#[ \t]*skillsite-disable.*/gm;

export const directivesIn = oncePer(readDirectives);

export function isSilenced(document: MarkdownDocument, rule: string, offset: number): boolean {
  return directivesIn(document).some(
    ({ rules, covers }) => covers.start <= offset && offset <= covers.end && rules.includes(rule),
  );
}

function readDirectives({ text, comments, frontmatter }: MarkdownDocument): Directive[] {
  const yaml = text.slice(frontmatter.span.start, frontmatter.span.end);
  const yamlComments = Array.from(yaml.matchAll(YAML_DIRECTIVE), (match) => {
    const start = frontmatter.span.start + match.index;
    return { start, end: start + match[0].length, text: match[0] };
  });
  return [...yamlComments, ...comments].flatMap((comment) => {
    const match = DIRECTIVE.exec(comment.text);
    if (!match) return [];
    // What follows two hyphens is the author's reason, or the end of the comment.
    const [ids = ''] = comment.text.slice(match[0].length).split('--');
    return { comment, rules: ids.match(/[^\s,]+/g) ?? [], covers: reachOf(match[1], comment, text) };
  });
}

function reachOf(scope: string | undefined, comment: Span, text: string): Span {
  if (scope === undefined) return { start: 0, end: text.length };
  if (scope === '-line') return lineAround(text, comment.start);
  const nextText = /\S/g;
  nextText.lastIndex = lineAround(text, comment.end).end;
  return lineAround(text, nextText.exec(text)?.index ?? text.length);
}

function lineAround(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return { start: text.lastIndexOf('\n', offset - 1) + 1, end: end === -1 ? text.length : end };
}
