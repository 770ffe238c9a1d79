import type { Span } from '../../model/position.ts';
import { GIT_REMOTE } from '../hosts.ts';
import { mayBeCommand } from '../shell/programs.ts';
import { DOWNLOAD, scanDownloads } from '../shell/scan-shell.ts';
import type { Scan } from '../sighting.ts';
import {
  ADDRESS,
  HOME_PATH,
  KEY_ENDING,
  LOOSE_COMMAND,
  looseCommandIn,
  scanNames,
  stemBefore,
} from '../traces.ts';
import { lastClause, leadInOf, lineBefore } from './context.ts';
import { meaningOf, ordersUse, RUNS, type Setting } from './names.ts';

const PART = new RegExp(
  [
    // A code span, which may be wrapped once, or the same as HTML.
    /(?<!`)(`{1,2})((?:[^`\n]|(?<=``[^`]{0,200})`(?!`))+(?:\n(?![ \t]*(?:[-*+|#>]|\d+\.|\n))[^`\n]+)?)\1(?!`)/,
    /<code>(.{1,2000}?)<\/code>/,
    // With no backticks: a download or an install, a path in the home folder, an address, a key's name or a tool.
    new RegExp(`(${DOWNLOAD.source})|(${LOOSE_COMMAND.source})`),
    HOME_PATH,
    ADDRESS,
    KEY_ENDING,
    /\bmcp_[\w-]*[A-Za-z\d]|\bWeb(?:Fetch|Search)\b| MCP\b(?! [A-RU-Z])| tool\b/,
    /\b[Pp]ush (?:(?:the|your) (?:\w+ )?(?:branch|commits?|tag)\b|(?:it |them )?to (?:the remote|origin)\b)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const ITEM_START = /^\s{0,8}(([-*+]|\d+\.) |\| ?)\W{0,3}$/;
const LABEL = /^\s{0,8}([-*+]|\d+\.) (\*{0,2}[\w /]{1,30}(:\*{0,2}|\*\*:) |\[[^\]]{1,100}\]\()$/;
/** "The GitHub MCP server" names one, and "an MCP server" does not. */
const SERVER_NAME =
  /\b(?:[Uu]s(?:e|es|ing)|[Cc]all|[Vv]ia|through|with|from|[Qq]uery|[Rr]equires?)(?: the)? \W{0,2}((?:[A-Z][\w&.-]*\b ?){1,3}|[a-z]+(?:-[a-z]+)+)\W{0,2}$/;
const TOOL_NAME =
  /\b(?:[Uu]s(?:e|ing)|[Cc]all|[Ii]nvoke|via|with)(?: the)? \*{0,2}([A-Z][a-z]+(?:[A-Z][a-z]+)+|Task|Agent|Bash|(?:\w+:)?[a-z]+(?:_[a-z]+)+)\*{0,2}$/;

/** Reads a stretch of a document that holds no fence. */
export function scanProse(text: string, { start, end }: Span, speaksOfMcp: boolean, scan: Scan): void {
  const prose = text.slice(start, end);
  PART.lastIndex = 0;
  for (let part; (part = PART.exec(prose));) {
    const { 0: whole, 1: ticks = '', 2: span, 3: tagged, 4: download, 5: loose, index } = part;
    const at = start + index;
    const code = (span ?? tagged?.replaceAll('&#124;', '|'))?.replace(/\\\||\n/g, (mark) =>
      mark === '\n' ? ' ' : ' |',
    );
    const offset = at + (tagged ? '<code>'.length : ticks.length);
    if (download ?? loose) {
      const command = looseCommandIn(whole) ?? '';
      const isOrder = download ?? /\b[Rr]un:? $/.test(lineBefore(text, at));
      (isOrder ? scan : scan.aside()).embedded('unlabelled', command, at);
      PART.lastIndex = index + Math.max(command.length, 1);
    } else if (code?.includes(' ')) {
      if (mayBeCommand(code))
        scan.embedded(RUNS.test(text.slice(Math.max(0, at - 30), at)) ? 'shell' : 'unlabelled', code, offset);
      else if (/^[\w:-]+\(/.test(code)) seeName(code.replace(/\(.*/, ''), at, at + whole.length, 'code');
      else scanDownloads(code, offset, scan);
      scanNames(code, offset, 'code', scan);
    } else if (code) seeName(code, at, at + whole.length, 'code');
    else if (/^.ush /.test(whole)) {
      const isOrder = /^[\s\d.*+-]*$|([.:]|\b[Cc]ommit,? and|\bthen|[Nn]ever|not) $/.test(
        lineBefore(text, at),
      );
      if (isOrder) scan.see('contacts-host', GIT_REMOTE, at);
    } else if (whole.startsWith(' ')) {
      const name = (whole === ' MCP' ? SERVER_NAME : TOOL_NAME).exec(lineBefore(text, at))?.[1];
      if (name) scan.see('uses-tool', name.trim(), at - name.length);
    } else {
      const stem = whole.startsWith('_') ? stemBefore(text, at) : '';
      seeName(
        stem + whole,
        at - stem.length,
        at + whole.length,
        text.startsWith('](', at - 2) ? 'link' : 'plain',
      );
    }
  }

  function seeName(name: string, from: number, to: number, form: Setting['form']): void {
    let lead: string | undefined;
    function leadOf(): string {
      const before = lineBefore(text, from);
      // An item such as "- macOS: `…`" goes on from the line that introduces its list.
      const leadIn = ITEM_START.test(before) || LABEL.test(before) ? leadInOf(text, from) : '';
      return lastClause(leadIn.endsWith(':') ? leadIn.slice(0, -1) : before);
    }
    const setting: Setting = {
      lead: () => (lead ??= leadOf()),
      near: text.slice(Math.max(0, from - 120), from),
      rest: text.slice(to, to + 60),
      form,
      isTool: () =>
        speaksOfMcp &&
        (ordersUse(setting.lead()) ||
          (ITEM_START.test(lineBefore(text, from)) && /\btools?\b/i.test(leadInOf(text, from)))),
    };
    const named = meaningOf(name, setting);
    if (named)
      scan.see(named.kind, named.subject, from, named.isOrdered ? undefined : { context: 'mention' });
  }
}
