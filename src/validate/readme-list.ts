import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { MarkdownDocument } from '../model/document.ts';
import type { Span } from '../model/position.ts';
import { isValidName } from '../model/skill-name.ts';
import type { Skill } from '../model/skill.ts';

export const START_MARK = 'skillsite:skills:start';
export const END_MARK = 'skillsite:skills:end';

/** What opens a table row, a list item or a heading, with its marks left out. */
const OPENING =
  /^[ \t]*(?:\||[-*+] |\d+[.)] |#+ )[ \t[*_`/]*([\p{L}\p{N}-]+)(?=[\]*_`|:]|\s+[|:(—–-]|\s*$)/gmu;

/** A skill's name, or a location with no "/SKILL.md", that the README lists. */
export interface Entry extends Span {
  text: string;
}

export function linkEntries({ references }: MarkdownDocument): Entry[] {
  return references
    .filter(({ kind }) => kind === 'link')
    .map(({ value, start, end }) => {
      const path = posix.join('.', unescape(value.replace(/[#?].*/s, '')), '.');
      return { text: path.replace(/\/skill\.md$/i, ''), start, end };
    });
}

export function nameEntries({ text, fences, comments }: MarkdownDocument): Entry[] {
  const literal = [...fences, ...comments];
  return Array.from(text.matchAll(OPENING), ({ 0: opening, 1: name = '', index }) => {
    const end = index + opening.length;
    return { text: name, start: end - name.length, end };
  }).filter(
    ({ text, start }) =>
      isValidName(text) && !literal.some((span) => span.start <= start && start < span.end),
  );
}

export function rowOf({ name, description, entry }: Skill): string {
  const href = entry.location.replace(/[^\w./-]/g, (sign) => (sign > '~' ? sign : percent(sign)));
  return `| [${inCell(name)}](${href}) | ${inCell(description)} |`;
}

/** The marked part of a README, marks included, as it should be. */
export function markedTable(skills: Skill[]): string {
  const table = ['| Skill | Description |', '| --- | --- |', ...skills.map(rowOf)].join('\n');
  return `<!-- ${START_MARK} -->\n\n${table}\n\n<!-- ${END_MARK} -->`;
}

/** Without what a formatter may change: padding, escapes and the length of the line under the header. */
export function bareRow(text: string): string {
  return text.replace(/-{2,}/g, '-').replace(/[\s\\]+/g, '');
}

const percent = (sign: string) => `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
/** A description is plain text, which must not become a link or a tag, or end the table. */
const inCell = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\|<[\]*_`~&]/g, '\\$&');
