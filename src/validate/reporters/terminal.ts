import { CONFIG_FILE, type Preset } from '../../model/config.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Library } from '../../model/library.ts';
import { formatCount, plural } from '../../model/text.ts';
import { isHouseRule, OPT_IN } from '../rule.ts';
import { rules } from '../rule-list.ts';
import { skeletonUse } from '../skeleton-use.ts';
import { causesOf } from './causes.ts';
import { listCauses, oneLine, type ListOptions } from './listing.ts';
import { documentsByLocation, summaryLine } from './report.ts';

export interface TerminalOptions extends ListOptions {
  preset?: Preset;
  /** The command to suggest running again with `--preset spec`. */
  command?: string;
  /** How many skills were checked, when not all were. */
  skills?: number;
  /** Those to list, when not all are. */
  listed?: Diagnostic[];
  /** A command that lists the warnings. With it, they are only counted here, by rule. */
  listCommand?: string;
}

/** With fewer findings than this, listing them is as clear as explaining them. */
const FEWEST_TO_FOLD = 12;

export function terminalReport(
  library: Library,
  diagnostics: Diagnostic[],
  options: TerminalOptions,
): string {
  const { colors, skills = library.skills.length } = options;
  const shown = options.listed ?? diagnostics;
  const folded = foldedSkeletonFindings(library, shown, options.preset);
  const documents = documentsByLocation(library);
  const left = shown.filter((diagnostic) => !folded.has(diagnostic));
  const listed = left.filter(({ severity }) => !options.listCommand || severity === 'error');
  const causes = causesOf(listed);
  const parts = listCauses(causes, options, documents);
  if (causes.some(({ count, examples }) => count > examples.length + 1))
    parts.push('"skillsite validate --format compact" lists every finding.');
  if (listed.length < left.length) parts.push(warningsByRule(left, options));
  if (folded.size > 0) parts.push(skeletonAdvice(library, folded.size, options));

  const fixable = diagnostics.filter(({ replacement }) => replacement !== undefined).length;
  const offer = fixable > 0 ? ` "skillsite validate --fix" fixes ${formatCount(fixable)}.` : '';
  return `${[...parts, colors.bold(summaryLine(skills, diagnostics)) + offer].join('\n\n')}\n`;
}

function warningsByRule(diagnostics: Diagnostic[], { colors, listCommand = '' }: TerminalOptions): string {
  const counts = new Map<string, number>();
  for (const { rule, severity } of diagnostics) {
    if (severity === 'warning') counts.set(rule, (counts.get(rule) ?? 0) + 1);
  }
  const rows = [...counts]
    .sort(([, left], [, right]) => right - left)
    .map(([rule, count]) => `${formatCount(count).padStart(6)} ${rule}`);
  return [`${colors.yellow('Warnings')} by rule. To list them, run: ${oneLine(listCommand)}`, ...rows].join(
    '\n',
  );
}

function foldedSkeletonFindings(
  library: Library,
  diagnostics: Diagnostic[],
  preset?: Preset,
): Set<Diagnostic> {
  if ((preset ?? library.config.preset) !== 'skeleton') return new Set();
  const houseRules = new Set(
    rules.filter((rule) => isHouseRule(rule) && rule.severity !== OPT_IN).map(({ id }) => id),
  );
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
