import { forbidsWhatFollows } from '../markdown/prohibition.ts';
import type { MarkdownDocument } from '../model/document.ts';
import { unnumbered } from './text-changes.ts';

export interface Statement {
  text: string;
  start: number;
  isItem: boolean;
  indent: number;
  /** It is an item of a list of things that are forbidden. */
  isListed?: boolean;
}

const OPENS_STATEMENT = /^([-*+] |\d+[.)] |#{1,6} |\|)/;
const MARKER = /^([-*+]|\d+[.)]|#{1,6}) +(\[[ xX]\] )?/;

export const plain = (text: string) => text.replace(/[*_]/g, '').replace(/^\P{L}+/u, '');

/** Each paragraph, list item, heading and table row, on one line. Comments say nothing to a reader. */
export function statementsOf({ text, bodyStart, comments }: MarkdownDocument): Statement[] {
  let visible = '';
  for (const { start, end } of comments)
    visible += text.slice(visible.length, start) + ' '.repeat(Math.max(0, end - start));
  visible += text.slice(visible.length);

  const statements: Statement[] = [];
  let open: Statement | undefined;
  for (const { 0: raw, index } of visible.slice(bodyStart).matchAll(/^.*$/gm)) {
    const line = raw.replace(/^[\s>]+/, '').trimEnd();
    if (!/[\p{L}\p{N}]/u.test(line) || /^(```|~~~)/.test(line)) open = undefined;
    else if (open && !OPENS_STATEMENT.test(line)) open.text += ` ${line}`;
    else {
      const words = line.replace(MARKER, '');
      open = {
        text: line.startsWith('#') ? unnumbered(words) : words,
        start: bodyStart + index,
        isItem: /^([-*+]|\d+[.)]) /.test(line),
        indent: raw.trimEnd().length - line.length,
      };
      statements.push(open);
    }
    if (line.startsWith('#')) open = undefined;
  }
  return withLeadIns(statements);
}

/** "Never:" forbids nothing by itself, so it goes in front of each item of its list. */
function withLeadIns(statements: Statement[]): Statement[] {
  let lead: Statement | undefined;
  return statements.flatMap((statement) => {
    const isUnder = lead && statement.isItem && (!lead.isItem || statement.indent > lead.indent);
    if (lead && isUnder)
      return {
        ...statement,
        text: `${plain(lead.text).replace(/\P{L}+$/u, '')}: ${statement.text}`,
        isListed: true,
      };
    lead = forbidsWhatFollows(statement.text) && statement.text.length < 40 ? statement : undefined;
    return lead ? [] : statement;
  });
}
