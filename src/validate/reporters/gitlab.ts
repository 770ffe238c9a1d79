import { printable } from '../../model/text.ts';
import { fingerprinter } from './fingerprints.ts';
import { repositoryPath, type Report } from './report.ts';

/** A Code Quality report. */
export function gitlabReport(report: Report): string {
  const fingerprintOf = fingerprinter(report);
  const issues = report.diagnostics.map((diagnostic) => ({
    description: printable(`${diagnostic.message} ${diagnostic.hint}`),
    check_name: diagnostic.rule,
    fingerprint: fingerprintOf(diagnostic),
    severity: diagnostic.severity === 'error' ? 'major' : 'minor',
    location: { path: repositoryPath(report, diagnostic), lines: { begin: diagnostic.line } },
  }));
  return JSON.stringify(issues, null, 2);
}
