import { GIT_REMOTE } from '../hosts.ts';
import type { Scanner } from '../scanner.ts';
import { mayBeCommand, shellOf } from '../shell/scan-shell.ts';
import { orderAbout, PUSHES } from './orders.ts';
import { describesAttack, describesDanger, lastClause, onlySpeaksOf, warnsOff } from './tone.ts';

/** A code span, or with no backticks: a download, an install, a path in the home folder, an address or a key's name. */
const PART =
  /(`{1,2})([^`]{2,2000})\1|\b(?:curl|wget) (?=[^`]{0,200}?https?:\/\/)[^`]{1,2000}|(?<=\b[Rr]un:? )(?:sudo )?(?:(?:npm|pip3?|brew|apt|apt-get|cargo|gem) install|npx)(?: -[\w-]+){0,3} [\w@/.-]{1,100}|(?<![\w/])~\/\.[\w./-]{1,200}(?<!\.)|\bhttps?:\/\/[^\s`)>*]{1,300}(?<![.,])|\b[A-Z][A-Z_]{1,60}_(?:KEY|TOKEN)\b/g;
/** Spares most lines a closer look. */
export const MAY_SHOW = /`|<code>|curl|wget|~\/|:\/\/|_KEY|_TOKEN|[Rr]un:? |[Pp]ush /;
const NEARBY = 300;
const LABEL = /^\s{0,8}([-*+]|\d+\.) (\*{0,2}[\w /]{1,30}(:\*{0,2}|\*\*:) |\[[^\]]{1,100}\]\()$/;

export interface Setting {
  /** Under a heading or a lead-in such as "Never:". */
  isWarning: boolean;
  /** The line that introduces the list, if this is an item of one. */
  leadIn: string;
  /** Whether a column of the table has such a heading. */
  isWarnedColumn(column: number): boolean;
}

export const cellsOf = (row: string) => row.slice(0, 2000).split(/(?<!\\)\|/);

const columnAt = (row: string, index: number) => cellsOf(row.slice(0, index)).length - 1;

/** Reads one line of prose. */
export function scanLine(
  line: string,
  start: number,
  { isWarning, leadIn, isWarnedColumn }: Setting,
  scanner: Scanner,
): void {
  const push = line.includes('ush ') ? line.search(PUSHES) : -1;
  if (push !== -1 && !isWarning && !warnsOff(lastClause(line.slice(0, push))))
    scanner.within(() => 'instruction').see('contacts-host', GIT_REMOTE, start + push);
  for (const { 0: whole, 1: ticks = '', 2: span, index } of line.matchAll(PART)) {
    const code = span ?? whole.replace(/([.,]| (and|then|to|before|first))( .*)?$/, '');
    const isCommand = code.includes(' ');
    if (
      isCommand
        ? !mayBeCommand(code)
        : !/[./_]/.test(code) &&
          !line.startsWith(' CLI', index + whole.length) &&
          !/install|\badd /i.test(line.slice(Math.max(0, index - 80), index))
    )
      continue;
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

    if (isCommand) scan.embedded(shellOf(code), isRow ? code.replaceAll('\\|', ' |') : code, offset);
    // An item such as "- macOS: `…`" goes on from the line that introduces its list.
    const isItem = !/[a-z]/i.test(before) || (leadIn !== '' && LABEL.test(before));
    const sentence = { lead: isItem ? leadIn : lead, rest, isLink: before.endsWith('](') };
    const order = isCommand ? undefined : orderAbout(code, sentence);
    if (order) scan.see(order.kind, order.subject, offset);
  }
}
