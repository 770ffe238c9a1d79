/** UTF-16 offsets into a document's text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Both count from 1; the column counts UTF-16 units, as editors and SARIF do. */
export interface Position {
  line: number;
  column: number;
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let next = text.indexOf('\n'); next !== -1 && next < offset; next = text.indexOf('\n', next + 1)) {
    line++;
    lineStart = next + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** Undefined where the text has fewer lines. A break at its very end starts none. */
export function endOfLine(text: string, line: number): number | undefined {
  let end = -1;
  for (let passed = 0; passed < line; passed++) {
    if (end + 1 >= text.length) return undefined;
    const next = text.indexOf('\n', end + 1);
    end = next === -1 ? text.length : next;
  }
  return end;
}

export function contains(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

export function comparePositions(left: Position, right: Position): number {
  return left.line - right.line || left.column - right.column;
}
