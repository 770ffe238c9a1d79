import { posix } from 'node:path';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { oneLine } from './listing.ts';
import { newMark } from './report.ts';

/** One line for each finding, as compilers print them. `prefix` is the library's folder as the reader sees it. */
export function compactReport(diagnostics: Diagnostic[], prefix: string): string {
  const lines = diagnostics.map((diagnostic) => {
    const { file, line, column, severity, rule, message } = diagnostic;
    return oneLine(
      `${posix.join(prefix, file)}:${line}:${column}: ${severity} ${rule} ${message}${newMark(diagnostic)}`,
    );
  });
  return lines.join('\n');
}
