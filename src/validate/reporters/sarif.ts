import { packageVersion } from '../../model/package-version.ts';
import { printable } from '../../model/text.ts';
import { diagnosticOf } from '../diagnostic.ts';
import { rules } from '../rule-list.ts';
import { fingerprinter } from './fingerprints.ts';
import { repositoryPath, type TrackedReport } from './report.ts';

/** GitHub rejects a run that has more. */
const MOST_RESULTS = 25_000;

/** In a SARIF message, brackets can make a link, and braces a placeholder. */
const plainMessage = (text: string) =>
  printable(text)
    .replace(/\](?=\()/g, '\\]')
    .replace(/[{}]/g, '$&$&');

export function sarifReport(report: TrackedReport): string {
  const fingerprintOf = fingerprinter(report.prefix);
  const kept = report.findings
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .slice(0, MOST_RESULTS);
  const results = kept.map((finding) => {
    const diagnostic = diagnosticOf(finding);
    const { rule, severity, message, hint, line, column, end } = diagnostic;
    const uri = repositoryPath(report, diagnostic).split('/').map(encodeURIComponent).join('/');
    const region = {
      startLine: line,
      startColumn: column,
      endLine: end?.line ?? line,
      endColumn: end?.column ?? column,
    };
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: severity,
      ...(finding.isNew !== undefined && { baselineState: finding.isNew ? 'new' : 'unchanged' }),
      message: { text: plainMessage(`${message} ${hint}`) },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
      // GitHub's upload action fills in `primaryLocationLineHash`, and warns when it finds another value there.
      partialFingerprints: { 'skillsite/v1': fingerprintOf(finding) },
    };
  });
  const driver = {
    name: 'skillsite',
    version: packageVersion,
    rules: rules.map(({ id, summary, reason, remedy }) => ({
      id,
      shortDescription: { text: summary },
      fullDescription: { text: reason },
      help: { text: remedy },
    })),
  };
  const run = { tool: { driver }, columnKind: 'utf16CodeUnits', results };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}
