import { countOf, type Report } from './report.ts';

export function jsonReport({ skills, diagnostics, listed = diagnostics }: Omit<Report, 'prefix'>): string {
  const document = {
    version: 1,
    summary: { skills, ...countOf(diagnostics) },
    diagnostics: listed.map(({ rule, severity, message, hint, skill, file, line, column, isNew }) => {
      return { rule, severity, message, hint, skill, file, line, column, new: isNew };
    }),
  };
  return JSON.stringify(document, null, 2);
}
