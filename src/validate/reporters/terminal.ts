import { posix } from 'node:path';
import type { Colors } from 'picocolors/types.js';
import { CONFIG_FILE, type Preset } from '../../model/config.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Library } from '../../model/library.ts';
import { formatCount, plural, printable } from '../../model/text.ts';
import { lineOf } from '../lines.ts';
import { isHouseRule } from '../rule.ts';
import { rules } from '../rule-list.ts';
import { skeletonUse } from '../skeleton-use.ts';
import { codeFrame } from './code-frame.ts';
import { documentsByLocation, summaryLine } from './report.ts';

export interface TerminalOptions {
  colors: Colors;
  preset?: Preset;
  /** The command to suggest running again with `--preset spec`. */
  command?: string;
  /** The library's folder as the reader sees it, put before each path. */
  prefix?: string;
  /** How many skills were checked, when not all were. */
  skills?: number;
}

/** With fewer findings than this, listing them is as clear as explaining them. */
const FEWEST_TO_FOLD = 12;

export function terminalReport(
  library: Library,
  diagnostics: Diagnostic[],
  options: TerminalOptions,
): string {
  const { colors, skills = library.skills.length } = options;
  const folded = foldedSkeletonFindings(library, diagnostics, options.preset);
  const documents = documentsByLocation(library);
  const parts = diagnostics
    .filter((diagnostic) => !folded.has(diagnostic))
    .map((diagnostic) => describe(diagnostic, documents.get(diagnostic.file), options));
  if (folded.size > 0) parts.push(skeletonAdvice(library, folded.size, options));

  const fixable = diagnostics.filter(({ replacement }) => replacement !== undefined).length;
  const offer = fixable > 0 ? ` "skillsite validate --fix" mends ${formatCount(fixable)}.` : '';
  return `${[...parts, colors.bold(summaryLine(skills, diagnostics)) + offer].join('\n\n')}\n`;
}

function foldedSkeletonFindings(
  library: Library,
  diagnostics: Diagnostic[],
  preset?: Preset,
): Set<Diagnostic> {
  if ((preset ?? library.config.preset) !== 'skeleton') return new Set();
  const houseRules = new Set(rules.filter(isHouseRule).map(({ id }) => id));
  const findings = diagnostics.filter(({ rule }) => houseRules.has(rule));
  return new Set(findings.length >= FEWEST_TO_FOLD && skeletonUse(library).plainlyUnused ? findings : []);
}

function skeletonAdvice(library: Library, count: number, { colors, command }: TerminalOptions): string {
  const { using, total } = skeletonUse(library);
  const sections = oneLine(library.config.skeleton.sections.join(', '));
  return [
    colors.bold(`This library does not use the skeleton (${sections}).`),
    `  ${formatCount(using)} of ${plural(total, 'skill')} have most of those sections, so ${plural(count, 'finding')} about it are not listed.`,
    '  To hold it to the Agent Skills spec alone, run:',
    `    ${colors.cyan(`${oneLine(command ?? 'skillsite validate')} --preset spec`)}`,
    `  To make that the default, set "preset": "spec" in ${CONFIG_FILE}.`,
  ].join('\n');
}

function describe(
  diagnostic: Diagnostic,
  document: MarkdownDocument | undefined,
  { colors, prefix = '' }: TerminalOptions,
): string {
  const { file, line, column, severity, rule, message, hint, end } = diagnostic;
  const paint = severity === 'error' ? colors.red : colors.yellow;
  const place = `${oneLine(posix.join(prefix, file))}:${line}:${column}`;
  const lines = [
    `${colors.bold(place)} ${paint(severity)} ${colors.dim(rule)}`,
    `  ${oneLine(message)}`,
    `  ${oneLine(hint)}`,
  ];
  const text = document && end ? lineOf(document, line) : '';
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

function oneLine(text: string): string {
  return inert(printable(text).replaceAll('\n', '\\n'));
}
