import { DiagnosticSeverity, type Diagnostic, type Range } from 'vscode-languageserver';
import { messageOf, SkillsiteError } from '../model/errors.ts';
import type { Finding } from '../model/finding.ts';
import type { LibraryPath } from '../model/paths.ts';
import { printable } from '../model/text.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import type { Check } from './edited-library.ts';
import { editorPosition } from './places.ts';

const source = 'skillsite';
/** Editors cut a column back to the end of its line. */
const LINE_END = 10_000;

/** A finding with no extent marks the rest of its line. */
export function rangeOfFinding(finding: Finding): Range {
  const { line, end = { line, column: LINE_END } } = finding;
  return { start: editorPosition(finding), end: editorPosition(end) };
}

export function editorDiagnostic(finding: Finding): Diagnostic {
  const { rule, severity, message, hint } = diagnosticOf(finding);
  return {
    range: rangeOfFinding(finding),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: rule,
    source,
    message: printable(`${message}\n${hint}`),
  };
}

/** Where the library cannot be read, each open file says why, so that none looks as if it had passed. */
export function diagnosticsByFile(check: Check, open: LibraryPath[]): Map<LibraryPath, Diagnostic[]> {
  if (!check.library) return new Map(open.map((location) => [location, [notChecked(check.error)]]));
  const byFile = new Map<LibraryPath, Diagnostic[]>(open.map((location) => [location, []]));
  for (const finding of check.findings) {
    const { location } = finding;
    for (const place of new Set([location, check.library.realPathOf(location)])) {
      const diagnostics = byFile.get(place) ?? [];
      byFile.set(place, diagnostics);
      diagnostics.push(editorDiagnostic(finding));
    }
  }
  return byFile;
}

function notChecked(error: unknown): Diagnostic {
  const hint = error instanceof SkillsiteError ? `\n${error.hint}` : '';
  return {
    range: { start: { line: 0, character: 0 }, end: { line: 0, character: LINE_END } },
    severity: DiagnosticSeverity.Error,
    source,
    message: printable(`The library was not checked. ${messageOf(error)}${hint}`),
  };
}
