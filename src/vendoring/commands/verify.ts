import { folderSource } from '../../files/folder-source.ts';
import { findSkillFolders } from '../../library/discover/discovery.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Fact } from '../../model/facts.ts';
import { readBaseLayer } from '../../pins/base-layer.ts';
import { LOCK_FILE, MANIFEST_FILE, unitOf, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { notices } from '../../validate/notices.ts';
import { levelUnder } from '../../validate/rule.ts';
import { upstreamMismatch } from '../../validate/rules/upstream-mismatch.ts';
import { upstreamNotVendored } from '../../validate/rules/upstream-not-vendored.ts';
import { upstreamUnlicensed } from '../../validate/rules/upstream-unlicensed.ts';
import { auditLock } from './audit.ts';
import { isInterrupted } from '../../sources/store/transaction.ts';
import { noManifest, VENDOR_LAYOUT, withWorkspace, type VendorOptions } from '../workspace.ts';

const RULES = [upstreamMismatch, upstreamNotVendored, upstreamUnlicensed];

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
  const facts: Fact[] = [];
  if (isInterrupted(folder, VENDOR_LAYOUT)) facts.push({ kind: 'interrupted', location: LOCK_FILE });
  else if (!library.files.has(MANIFEST_FILE) && !library.files.has(LOCK_FILE)) throw noManifest(folder);

  const layer = await readBaseLayer(library);
  const diagnostics = notices([...facts, ...layer.facts, ...audited], RULES).map(
    ({ rule, message, hint, file, line = 1, column = 1 }): Diagnostic => {
      const isError = RULES.some((known) => known.id === rule && levelUnder('spec', known) === 'error');
      return {
        rule,
        severity: isError ? 'error' : 'warning',
        message,
        hint,
        skill: null,
        file,
        line,
        column,
      };
    },
  );
  const folders = new Set(layer.skills.map(({ path }) => path));
  const locations = [...library.files.keys()].filter((location) => folders.has(unitOf(location)));
  return { skills: findSkillFolders(locations).length, diagnostics };
}
