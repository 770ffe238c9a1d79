// Whether the words around a place forbid or only describe what stands there. This changes how it is shown, and no more.
import { forbidsWhatFollows, isProhibition } from '../../markdown/prohibition.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { contains, type Span } from '../../model/position.ts';

const NEARBY = 300;
/** "Never skip this" asks for what follows. */
const INSISTS = /\b(skip|omit|forget|ask|tell)\b/i;
/** "If it is not installed" forbids nothing. */
const CONDITION = /\b(if|when|unless)\b[^,:]{0,100}|\bnot (yet |already )?(installed|found|available)\b/gi;
const ONLY_SPEAKS =
  /\b(avoid|instead of|rather than|such as|not|no|(look|watch|scan|grep|search|check)(s|ing)? (out )?for|flags?|detects?|blocks?|before running)( \w+){0,2} \(?$|\b(avoid|(look|watch) (out )?for): $|[❌🚫]/iu;

/** The last sentence of a text, or its last cell or clause. */
export const lastClause = (text: string) =>
  text
    .slice(-NEARBY)
    .split(/(?<!\be\.g)[.!?;]\s+(?=\S)|[。；]| [—–|] |\bbut\b|\binstead\b(?! of)/i)
    .at(-1) ?? '';

export function lineBefore(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - NEARBY), offset);
  return near.slice(near.lastIndexOf('\n') + 1);
}

/** The line that introduces the list, table or fence in which a line stands. */
export function leadInOf(text: string, offset: number, skipsItems = true): string {
  let end = offset - lineBefore(text, offset).length - 1;
  while (end > 0 && offset - end < 5 * NEARBY) {
    const line = lineBefore(text, end);
    if (/[^\s>]/.test(line) && !(skipsItems && /^\s*([-*+] |\d+[.)] |\|)|^ {2}/.test(line)))
      return line.trim();
    end -= line.length + 1;
  }
  return '';
}

/** Whether the words that lead up to a command forbid it, or only speak of it. */
export function warnsOff(lead: string): boolean {
  const words = lastClause(lead)
    .replace(CONDITION, '')
    .replace(/`[^`]*`,? ?((or|and) )?|[*_`]/g, '');
  return (
    forbidsWhatFollows(words) || ONLY_SPEAKS.test(words) || (isProhibition(words) && !INSISTS.test(words))
  );
}

export const warnsOfList = (leadIn: string) =>
  forbidsWhatFollows(leadIn) || (/[:：]\W{0,4}$/.test(leadIn) && warnsOff(`${leadIn} `));

/** Returns a test for the places that lie under a heading such as "Red flags". */
export function underWarning({ headings, text }: MarkdownDocument): (offset: number) => boolean {
  let parts: Span[] | undefined;
  function partsOf(): Span[] {
    const found: (Span & { depth: number })[] = [];
    for (const { start, depth, text: words } of headings) {
      const open = found.at(-1)?.end === text.length ? found.at(-1) : undefined;
      if (open && depth > open.depth) continue;
      if (open) open.end = start;
      if (depth > 1 && forbidsWhatFollows(words)) found.push({ start, end: text.length, depth });
    }
    return found;
  }
  return (offset) => (parts ??= partsOf()).some((part) => contains(part, offset));
}

/** Whether a place in prose is forbidden by its sentence, by the lead-in of its list or by the heading of its column. */
export function isWarnedInProse(text: string, offset: number): boolean {
  const before = lineBefore(text, offset);
  if (warnsOff(before.replace(/`[^`]*$/, (open) => (before.split('`').length % 2 === 0 ? '' : open))))
    return true;
  if (/^\s*([-*+]|\d+[.)]) /.test(before)) return warnsOfList(leadInOf(text, offset));
  if (!before.startsWith('|')) return false;
  const table = text.slice(Math.max(0, offset - 10 * NEARBY), offset);
  const header = table.slice(table.lastIndexOf('\n\n') + 2).split('\n')[0] ?? '';
  const cellsOf = (row: string) => row.split(/(?<!\\)\|/);
  return forbidsWhatFollows(cellsOf(header)[cellsOf(before).length - 1] ?? '');
}

/** Whether a comment such as `# Bad` stands on a line of code, or heads its paragraph. */
export function isWarnedInCode(code: string, offset: number): boolean {
  const near =
    code.slice(Math.max(0, offset - 3 * NEARBY), offset) +
    (code.slice(offset, offset + NEARBY).split('\n')[0] ?? '');
  const comments = near
    .slice(near.lastIndexOf('\n\n') + 1)
    .match(/(?<=(?:^|\s)(?:#|\/\/) ?).*|^\s*[❌✅].*/gmu);
  const last = comments?.at(-1) ?? '';
  return forbidsWhatFollows(last) || /^\W*(never|do not|don['’]t) (run|use|do)\b/i.test(last);
}
