// The protocol counts lines and columns from 0, and we count them from 1. Both count UTF-16 units.
import type { Position as EditorPosition, Range } from 'vscode-languageserver';
import type { MarkdownDocument } from '../model/document.ts';
import type { Library } from '../model/library.ts';
import type { LibraryPath } from '../model/paths.ts';
import type { Position, Span } from '../model/position.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { positionIn } from '../validate/lines.ts';

/** A file that the editor asks about, in the library as it was last checked. */
export interface OpenFile {
  uriOf(location: LibraryPath): string;
  library: Library;
  skill: Skill;
  file: SkillFile;
}

export function fileAt(
  library: Library,
  location: LibraryPath,
): Pick<OpenFile, 'skill' | 'file'> | undefined {
  for (const skill of library.skills) {
    const file = skill.files.find((file) => file.location === location || file.realPath === location);
    if (file) return { skill, file };
  }
  return undefined;
}

export const editorPosition = ({ line, column }: Position): EditorPosition => ({
  line: line - 1,
  character: column - 1,
});

export function rangeOf(document: MarkdownDocument, { start, end }: Span): Range {
  return {
    start: editorPosition(positionIn(document, start)),
    end: editorPosition(positionIn(document, end)),
  };
}

const isBefore = (left: EditorPosition, right: EditorPosition) =>
  (left.line - right.line || left.character - right.character) < 0;

export const touches = (left: Range, right: Range) =>
  !isBefore(left.end, right.start) && !isBefore(right.end, left.start);
