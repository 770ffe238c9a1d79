import { printable } from '../../model/text.ts';
import { diagnosticOf } from '../diagnostic.ts';
import { fingerprinter } from './fingerprints.ts';
import { repositoryPath, type TrackedReport } from './report.ts';

/** A Code Quality report. */
export function gitlabReport(report: TrackedReport): string {
  const fingerprintOf = fingerprinter(report.prefix);
  const issues = report.findings.map((finding) => {
    const diagnostic = diagnosticOf(finding);
    return {
      description: printable(`${diagnostic.message} ${diagnostic.hint}`),
      check_name: diagnostic.rule,
      fingerprint: fingerprintOf(finding),
      severity: diagnostic.severity === 'error' ? 'major' : 'minor',
      location: { path: repositoryPath(report, diagnostic), lines: { begin: diagnostic.line } },
    };
  });
  return JSON.stringify(issues, null, 2);
}
