import { plural } from '../model/text.ts';
import type { LibraryDiff } from './library-diff.ts';
import { outlineOf, type Item } from './report-outline.ts';

export const DIFF_FORMATS = ['text', 'markdown', 'json'] as const;
export type DiffFormat = (typeof DIFF_FORMATS)[number];

/** GitHub refuses a pull-request body or comment of more than 65,536 characters. */
const LONGEST_MARKDOWN = 60_000;
const LONGEST_VALUE = 2000;

/** One line, with what a reader could not see spelled out. The cut says so, so that nothing hides behind it. */
function shown(text: string): string {
  const line = text
    .replaceAll('\n', ' ⏎ ')
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
    // A GitHub Actions runner obeys `##[command]` anywhere in a line of its log.
    .replaceAll('##[', '#\\u0023[');
  const rest = line.length - LONGEST_VALUE;
  return rest > 0 ? `${line.slice(0, LONGEST_VALUE)}… (${plural(rest, 'more character')})` : line;
}

/** In a code span no link, image, tag or @mention is live. */
function codeSpan(text: string): string {
  const line = shown(text) || ' ';
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

function linesOf({ text, details }: Item, indent: string, marker: string): string[] {
  return [indent + marker + text, ...details.flatMap((detail) => linesOf(detail, `${indent}  `, marker))];
}

/** `title` is our own text; `ref` is quoted after it. */
export function formatDiff(diff: LibraryDiff, format: DiffFormat, title: string, ref?: string): string {
  if (format === 'json') return JSON.stringify(diff, null, 2);
  if (format === 'markdown') return asMarkdown(diff, ref === undefined ? title : `${title} ${codeSpan(ref)}`);
  // A line that starts with `::` is a command to GitHub Actions.
  const name = (text: string) => shown(text).replace(/^ ?:/, '\\u003a');
  const { summary, groups } = outlineOf(diff, { name, value: shown });
  return [
    `${title}${ref === undefined ? '' : ` ${shown(ref)}`}: ${summary.charAt(0).toLowerCase()}${summary.slice(1)}`,
    ...groups.map((group) =>
      [group.title, ...group.items.flatMap((item) => linesOf(item, '  ', ''))].join('\n'),
    ),
  ].join('\n\n');
}

function asMarkdown(diff: LibraryDiff, title: string): string {
  const { summary, groups } = outlineOf(diff, { name: (text) => `**${codeSpan(text)}**`, value: codeSpan });
  let report = `## ${title}\n\n${summary}\n`;
  for (const [index, group] of groups.entries()) {
    // A long group leaves room for those after it.
    const room = LONGEST_MARKDOWN - 4000 * (groups.length - 1 - index);
    report += `\n### ${group.title}\n\n`;
    let left = 0;
    for (const item of group.items) {
      const text = `${linesOf(item, '', '- ').join('\n')}\n`;
      if (report.length + text.length > room) left++;
      else report += text;
    }
    if (left > 0)
      report += `- …and ${left} more, too long for this page. \`--format text\` shows them all.\n`;
  }
  return report;
}
