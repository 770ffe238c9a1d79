// The ids that let a link open one line of a file. `lineAnchor` names only those that the renderer writes.
import type { MarkdownDocument } from '../../model/document.ts';
import { contains, endOfLine, positionAt } from '../../model/position.ts';
import { limits } from '../../model/limits.ts';
import type { SkillFile } from '../../model/skill.ts';

export const FRONTMATTER_ID = 'page.frontmatter';

/** For a file that is shown as code. It is GitHub's form, which authors write in their links. */
export const sourceLineId = (line: number) => `L${line}`;
/** For rendered Markdown, where an author's own ids cannot hold a dot. */
export const proseLineId = (line: number) => `line.${line}`;

/** Starts each line of highlighted code with an empty anchor. */
export function withLineAnchors(html: string, idOf: (line: number) => string, first = 1): string {
  return html
    .split('\n')
    .map((line, index) => `<span id="${idOf(first + index)}"></span>${line}`)
    .join('\n');
}

/** The line itself in code and tables, and otherwise the start of its paragraph, list item or section. */
export function lineAnchor(document: MarkdownDocument | undefined, line: number): string | undefined {
  if (!document) return sourceLineId(line);
  const { text, bodyStart, blocks, fences, headings, problem } = document;
  const lineEnd = endOfLine(text, line) ?? text.length;
  if (lineEnd < bodyStart) return FRONTMATTER_ID;
  if (problem) return undefined;

  const lineOf = (at: number) => positionAt(text, at).line;
  const fence = fences.find((span) => contains(span, lineEnd));
  if (fence && fence.language !== 'math' && lineOf(fence.start) < line && line < lineOf(fence.end - 1)) {
    return proseLineId(line);
  }
  const block = blocks.findLast(({ start }) => start <= lineEnd);
  if (block?.type === 'table' && lineEnd <= block.end) {
    return proseLineId(line === lineOf(block.start) + 1 ? line - 1 : line);
  }
  if (block && /^(paragraph|list|blockquote|code|table)$/.test(block.type)) {
    return proseLineId(lineOf((block.items?.findLast(({ start }) => start <= lineEnd) ?? block).start));
  }
  return headings.findLast(({ start, anchor, topLevel }) => start <= lineEnd && anchor && topLevel)?.anchor;
}

/** The anchor of a line on a file's page. Undefined where the page does not show the line. */
export function anchorOfLine(
  file: Pick<SkillFile, 'document' | 'size' | 'text'>,
  line: number,
): string | undefined {
  const text = file.document?.text ?? (file.size <= limits.shownTextBytes ? file.text : undefined);
  const exists = text && line >= 1 && endOfLine(text, line) !== undefined;
  return exists ? lineAnchor(file.document, line) : undefined;
}
