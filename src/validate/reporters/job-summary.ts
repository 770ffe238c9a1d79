import type { Diagnostic } from '../../model/diagnostic.ts';
import { plural, printable } from '../../model/text.ts';
import { causesOf, moreLike } from './causes.ts';
import { repositoryPath, summaryLine, type Report } from './report.ts';

/** GitHub drops the whole summary of a step when it is larger. */
export const JOB_SUMMARY_BYTES = 1024 * 1024;
const ROOM_FOR_NOTE = 200;

/** The whole report as Markdown, errors first, in at most `room` bytes. */
export function jobSummary(report: Report, room = JOB_SUMMARY_BYTES): string {
  const { skills, diagnostics } = report;
  let text = `\n## skillsite\n\n${summaryLine(skills, diagnostics)}\n`;
  if (diagnostics.length > 0)
    text += '\n| Severity | Place | Rule | Finding | Remedy |\n|---|---|---|---|---|\n';
  let left = room - ROOM_FOR_NOTE - Buffer.byteLength(text);
  if (left < 0) return '';

  const placeOf = (diagnostic: Diagnostic) => `${repositoryPath(report, diagnostic)}:${diagnostic.line}`;
  const errorsFirst = diagnostics.toSorted(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  let unlisted = diagnostics.length;
  for (const cause of causesOf(errorsFirst)) {
    const { severity, rule, message, hint } = cause.first;
    const others = cause.count > 1 ? ` ${moreLike(cause)} ${cause.examples.map(placeOf).join(', ')}.` : '';
    const cells = [severity, placeOf(cause.first), rule, message + others, hint];
    const row = `| ${cells.map(asText).join(' | ')} |\n`;
    left -= Buffer.byteLength(row);
    if (left < 0)
      return `${text}\nThere is no room here for ${plural(unlisted, 'more finding')}. The log has them all.\n`;
    text += row;
    unlisted -= cause.count;
  }
  return text;
}

/** Escapes markup, and breaks up what GitHub would turn into a link, a mention or a formula. */
function asText(text: string): string {
  return printable(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|&~$#]/g, '\\$&')
    .replace(/(?=:\/\/)|(?<=@|\bwww)/gi, '<!-- -->');
}
