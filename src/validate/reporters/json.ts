import { countOf } from '../validate.ts';
import type { Report } from './report.ts';

export function jsonReport({ skills, diagnostics }: Report): string {
  const document = {
    version: 1,
    summary: { skills, ...countOf(diagnostics) },
    diagnostics: diagnostics.map(({ rule, severity, message, hint, skill, file, line, column }) => {
      return { rule, severity, message, hint, skill, file, line, column };
    }),
  };
  return JSON.stringify(document, null, 2);
}
