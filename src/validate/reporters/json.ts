import { countOf, type Report } from './report.ts';

export function jsonReport({ skills, diagnostics }: Pick<Report, 'skills' | 'diagnostics'>): string {
  const document = {
    version: 1,
    summary: { skills, ...countOf(diagnostics) },
    diagnostics: diagnostics.map(({ rule, severity, message, hint, skill, file, line, column }) => {
      return { rule, severity, message, hint, skill, file, line, column };
    }),
  };
  return JSON.stringify(document, null, 2);
}
