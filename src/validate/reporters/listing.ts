import { posix } from 'node:path';
import type { Colors } from 'picocolors/types.js';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { printable } from '../../model/text.ts';
import { maskedLineOf } from '../lines.ts';
import { moreLike, type Cause } from './causes.ts';
import { codeFrame } from './code-frame.ts';
import { newMark } from './report.ts';

export interface ListOptions {
  colors: Colors;
  /** The library's folder as the reader sees it, put before each path. */
  prefix?: string;
}

/** A paragraph for each finding. */
export const listFindings = (diagnostics: Diagnostic[], options: ListOptions) =>
  diagnostics.map((diagnostic) => describe(diagnostic, undefined, options));

/** A paragraph for each cause, which quotes the line of its first finding. */
export function listCauses(
  causes: Cause[],
  options: ListOptions,
  documents: Map<string, MarkdownDocument | undefined>,
): string[] {
  return causes.map((cause) => {
    const { first, examples } = cause;
    const others = examples.map(
      (other) =>
        `    ${placeOf(other, options)}${other.message === first.message ? '' : ` ${oneLine(other.message)}`}`,
    );
    const lead = others.length > 0 ? [`  ${moreLike(cause)}`] : [];
    return [describe(first, documents.get(first.file), options), ...lead, ...others].join('\n');
  });
}

const placeOf = ({ file, line, column }: Diagnostic, { prefix = '' }: ListOptions) =>
  `${oneLine(posix.join(prefix, file))}:${line}:${column}`;

function describe(
  diagnostic: Diagnostic,
  document: MarkdownDocument | undefined,
  options: ListOptions,
): string {
  const { colors } = options;
  const { line, severity, rule, message, hint, end } = diagnostic;
  const paint = severity === 'error' ? colors.red : colors.yellow;
  const lines = [
    `${colors.bold(placeOf(diagnostic, options))} ${paint(severity)} ${colors.dim(rule)}${newMark(diagnostic)}`,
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
