import { posix } from 'node:path';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Finding } from '../../model/finding.ts';
import type { Library } from '../../model/library.ts';
import { formatCount, plural } from '../../model/text.ts';

export interface Report {
  diagnostics: Diagnostic[];
  /** Those to list, when not all are. A summary still counts them all. */
  listed?: Diagnostic[];
  /** How many skills were checked. */
  skills: number;
  /** The library's folder, from the top of its repository. */
  prefix: string;
}

/** For the formats that identify each finding across runs, which takes its data. */
export interface TrackedReport {
  findings: Finding[];
  prefix: string;
}

export function repositoryPath({ prefix }: Pick<Report, 'prefix'>, { file }: Diagnostic): string {
  return posix.join(prefix, file);
}

export function countOf(findings: Pick<Diagnostic, 'severity'>[]): { errors: number; warnings: number } {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return { errors, warnings: findings.length - errors };
}

export const newMark = ({ isNew }: Diagnostic) => (isNew ? ' (new)' : '');

export function summaryLine(skills: number, diagnostics: Diagnostic[], kind = 'skill'): string {
  const { errors, warnings } = countOf(diagnostics);
  const added = diagnostics.filter(({ isNew }) => isNew).length;
  const age =
    diagnostics[0]?.isNew === undefined ? '' : ` ${formatCount(added)} ${added === 1 ? 'is' : 'are'} new.`;
  return `${plural(skills, kind)} checked: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}.${age}`;
}

export function documentsByLocation(library: Library): Map<string, MarkdownDocument | undefined> {
  const files = [
    ...library.skills.flatMap(({ files }) => files),
    ...(library.readme ? [library.readme] : []),
  ];
  return new Map(files.map((file) => [file.location, file.document]));
}
