import type { Scanner } from '../scanner.ts';
import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from '../sensitive.ts';
import { mayBeCommand } from '../shell/scan-shell.ts';
import { describesAttack, describesDanger, lastClause, onlySpeaksOf, warnsOff } from './tone.ts';

/** A code span, a download written with no backticks, or a path in the home folder. */
const PART =
  /(`{1,2})([^`]{2,2000})\1|\b(?:curl|wget) (?=[^`]{0,200}?https?:\/\/)[^`]{1,2000}|(?<![\w/])~\/\.[\w./-]{1,200}(?<!\.)/g;
const READS = /\b(read|cat|send|upload|post|copy|include|attach|print|load|source)s?\b( \S+){0,6} ?$/i;
const EDITS = /\b(add|append|put|write|edit|update|modify|merge)s?\b/i;
const USES_KEY = /\b(reads?|uses?|requires?|needs?)\b( \S+){0,4} ?$/i;
const NEARBY = 300;

export interface Setting {
  /** Under a heading or a lead-in such as "Never:". */
  isWarning: boolean;
  /** Whether a column of the table has such a heading. */
  isWarnedColumn(column: number): boolean;
}

export const cellsOf = (row: string) => row.slice(0, 2000).split(/(?<!\\)\|/);

const columnAt = (row: string, index: number) => cellsOf(row.slice(0, index)).length - 1;

/** Reads one line of prose. */
export function scanLine(
  line: string,
  start: number,
  { isWarning, isWarnedColumn }: Setting,
  scanner: Scanner,
): void {
  for (const { 0: whole, 1: ticks = '', 2: span, index } of line.matchAll(PART)) {
    const code = span ?? whole.replace(/([.,]| (and|then|to|before|first))( .*)?$/, '');
    if (code.includes(' ') ? !mayBeCommand(code) : !/[./_]/.test(code)) continue;
    const offset = start + index + ticks.length;
    const before = line.slice(Math.max(0, index - NEARBY), index);
    const isRow = line.startsWith('|');
    const lead = lastClause(isRow ? before.slice(before.lastIndexOf('| ') + 1) : before);
    const rest = line.slice(index + whole.length, index + whole.length + NEARBY);
    const isMention = () =>
      isWarning ||
      warnsOff(lead) ||
      onlySpeaksOf(lead, rest) ||
      describesAttack(before + '``' + rest) ||
      (isRow && isWarnedColumn(columnAt(line, index))) ||
      describesDanger(isRow ? before + rest : (rest.split(/[.;] /)[0] ?? '')) ||
      /^\W{0,4}(is|are) (not|never|forbidden|banned|blocked|prohibited)\b/.test(rest);
    const scan = scanner.within(() => (isMention() ? 'mention' : 'instruction'));

    if (code.includes(' ')) {
      scan.embedded(
        /^(i(wr|rm|ex)|[A-Z][a-z]+-[A-Z]\w+|\$env:\w+) /.test(code) ? 'powershell' : 'shell',
        isRow ? code.replaceAll('\\|', ' |') : code,
        offset,
      );
      continue;
    }
    const file = credentialFile(code);
    const path = homeRelative(code);
    if (file && READS.test(lead)) scan.see('reads-credential', file, offset);
    else if (isKeyVariable(code.replace(/^\$/, '')) && USES_KEY.test(lead))
      scan.see('reads-credential', code.replace(/^\$/, ''), offset);
    else if (
      isSystemFile(path) &&
      EDITS.test(lead) &&
      /\b(to|in|into|edit|update|modify)( your| the)? ?$/i.test(lead)
    )
      scan.see('changes-system', path, offset);
  }
}
