import type { Diagnostic } from '../../model/diagnostic.ts';
import { printable } from '../../model/text.ts';
import { newMark, repositoryPath, summaryLine, type Report } from './report.ts';

/** Workflow commands. GitHub shows only ten of each severity on the diff, so the job summary has them all. */
export function githubReport(report: Report): string {
  const annotations = (report.listed ?? report.diagnostics).map((diagnostic) =>
    annotation(diagnostic, report),
  );
  return [...annotations, summaryLine(report.skills, report.diagnostics)].join('\n');
}

function annotation(diagnostic: Diagnostic, report: Report): string {
  const { severity, rule, message, hint, line, column, end } = diagnostic;
  // GitHub takes columns only within one line.
  const extent = end && end.line > line ? { endLine: end.line } : { col: column, endColumn: end?.column };
  const properties = Object.entries({
    file: repositoryPath(report, diagnostic),
    line,
    ...extent,
    title: rule + newMark(diagnostic),
  })
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) => `${key}=${escapeData(String(value)).replaceAll(':', '%3A').replaceAll(',', '%2C')}`,
    );
  return `::${severity} ${properties.join(',')}::${escapeData(`${message}\n${hint}`)}`;
}

function escapeData(text: string): string {
  return printable(text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A'));
}
