import { lineAnchor } from '../../markdown/html/line-anchors.ts';
import { limits } from '../../model/limits.ts';
import type { SkillFile } from '../../model/skill.ts';

/** The anchor of a line on a file's page. Undefined where the page does not show the line. */
export function anchorOfLine(
  file: Pick<SkillFile, 'document' | 'size' | 'text'>,
  line: number,
): string | undefined {
  const text = file.document?.text ?? (file.size <= limits.shownTextBytes ? file.text : undefined);
  const exists = text && line >= 1 && text.replace(/\n$/, '').split('\n', line).length === line;
  return exists ? lineAnchor(file.document, line) : undefined;
}
