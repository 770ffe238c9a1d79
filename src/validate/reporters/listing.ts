import { posix } from 'node:path';
import type { Colors } from 'picocolors/types.js';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { printable } from '../../model/text.ts';
import { maskedLineOf } from '../lines.ts';
import { codeFrame } from './code-frame.ts';
import { newMark } from './report.ts';

export interface ListOptions {
  colors: Colors;
  /** The library's folder as the reader sees it, put before each path. */
  prefix?: string;
}

/** A paragraph for each finding, which quotes the line when its document is given. */
export function listFindings(
  diagnostics: Diagnostic[],
  options: ListOptions,
  documentAt?: (location: string) => MarkdownDocument | undefined,
): string[] {
  return diagnostics.map((diagnostic) =>
    describe(diagnostic, diagnostic.end && documentAt?.(diagnostic.file), options),
  );
}

function describe(
  diagnostic: Diagnostic,
  document: MarkdownDocument | undefined,
  { colors, prefix = '' }: ListOptions,
): string {
  const { file, line, column, severity, rule, message, hint, end } = diagnostic;
  const paint = severity === 'error' ? colors.red : colors.yellow;
  const place = `${oneLine(posix.join(prefix, file))}:${line}:${column}`;
  const lines = [
    `${colors.bold(place)} ${paint(severity)} ${colors.dim(rule)}${newMark(diagnostic)}`,
    `  ${oneLine(message)}`,
    `  ${oneLine(hint)}`,
  ];
  const text = document && end ? maskedLineOf(document, line) : '';
  if (text.trim() !== '') {
    const { source, marks } = codeFrame(text, diagnostic);
    lines.push(
      `    ${colors.dim(`${line} |`)} ${inert(source)}`,
      `    ${colors.dim(`${' '.repeat(String(line).length)} |`)} ${paint(marks)}`,
    );
  }
  return lines.join('\n');
}

/** GitHub Actions obeys `##[` anywhere in a logged line, and `::` at its start. */
function inert(text: string): string {
  return text.replaceAll('##[', '#\\u0023[').replace(/^(\s*):(?=:)/, '$1\\u003a');
}

export function oneLine(text: string): string {
  return inert(printable(text).replaceAll('\n', '\\n'));
}
