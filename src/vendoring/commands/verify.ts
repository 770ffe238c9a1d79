import { folderSource } from '../../files/folder-source.ts';
import { findSkillFolders } from '../../library/discover/discovery.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Notice } from '../../model/library.ts';
import { plural, printable } from '../../model/text.ts';
import { readBaseLayer } from '../../pins/base-layer.ts';
import { LOCK_FILE, MANIFEST_FILE, unitOf, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { auditLock } from './audit.ts';
import { isInterrupted } from '../store/transaction.ts';
import { noManifest, withWorkspace, type VendorOptions } from '../store/workspace.ts';

interface Verified {
  skills: number;
  diagnostics: Diagnostic[];
}

/**
 * Compares manifest, lock and files. It writes nothing and uses no network, unless `remote` has it
 * check the lock against the sources too. The config has no say: it cannot switch a finding off.
 */
export async function verify(folder: string, remote?: VendorOptions): Promise<Verified> {
  const audited = remote ? await withWorkspace(folder, remote, auditLock) : [];
  const library = await folderSource(folder, UPSTREAM_FOLDER);
  const notices: Notice[] = [];
  if (isInterrupted(folder)) {
    notices.push({
      rule: 'upstream-mismatch',
      file: LOCK_FILE,
      message: 'A vendor command was interrupted, or is still running.',
      hint: 'Run `skillsite vendor sync` to finish it.',
    });
  } else if (!library.files.has(MANIFEST_FILE) && !library.files.has(LOCK_FILE)) throw noManifest(folder);

  const layer = await readBaseLayer(library);
  const diagnostics = [...notices, ...layer.notices, ...audited].map(
    ({ rule, message, hint, file, line = 1, column = 1 }): Diagnostic => {
      const severity = rule === 'upstream-unlicensed' ? 'warning' : 'error';
      return { rule, severity, message, hint, skill: null, file, line, column };
    },
  );
  const folders = new Set(layer.skills.map(({ path }) => path));
  const locations = [...library.files.keys()].filter((location) => folders.has(unitOf(location)));
  return { skills: findSkillFolders(locations).length, diagnostics };
}

/** In the shapes that `validate` prints. */
export function verifyReport({ skills, diagnostics }: Verified, format: string): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  if (format === 'json')
    return JSON.stringify({ version: 1, summary: { skills, errors, warnings }, diagnostics }, null, 2);
  // A file's name could start a line, or hold `##[`, and so give a command to GitHub Actions.
  const inert = (text: string) => printable(text).replaceAll('\n', '\\n').replaceAll('##[', '#\\u0023[');
  const findings = diagnostics.map(
    ({ file, line, column, severity, rule, message, hint }) =>
      `${inert(file)}:${line}:${column} ${severity} ${rule}\n  ${inert(message)}\n  ${inert(hint)}\n\n`,
  );
  return `${findings.join('')}${plural(skills, 'vendored skill')} checked: ${plural(errors, 'error')}, ${plural(warnings, 'warning')}.`;
}
