import type { Diagnostic } from '../../model/diagnostic.ts';
import { printable } from '../../model/text.ts';

const WIDTH = 100;
const LEAD = 30;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}]/gu;

/** The part of a line around the fault, and the marks that go under it. */
export function codeFrame(
  text: string,
  { line, column, end }: Diagnostic,
): { source: string; marks: string } {
  const start = column - 1;
  const from = text.length > WIDTH && start > WIDTH - LEAD ? start - LEAD : 0;
  const to = Math.min(text.length, from + WIDTH);
  const stop = Math.min(to, end?.line === line ? end.column - 1 : to);
  const before = (from > 0 ? '…' : '') + shown(text.slice(from, start));
  const fault = shown(text.slice(start, stop));
  return {
    source: before + fault + shown(text.slice(stop, to)) + (to < text.length ? '…' : ''),
    marks: ' '.repeat(widthOf(before)) + '^'.repeat(Math.max(1, widthOf(fault))),
  };
}

function shown(text: string): string {
  return printable(text).replaceAll('\t', '  ');
}

function widthOf(text: string): number {
  return text.replace(WIDE, '..').replace(/\p{M}/gu, '').length;
}
