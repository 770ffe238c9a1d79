import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { vi } from 'vitest';
import { readInstalled } from '../../src/installed/read-installed.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { diagnosticOf } from '../../src/validate/diagnostic.ts';
import { validateSince } from '../../src/validate/since.ts';
import { validate } from '../../src/validate/validate.ts';
import { folderSource } from '../../src/files/folder-source.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';

/** Writes the files of a rule's example into a new folder. */
export function folderOf(files) {
  const root = makeFolder();
  for (const [path, file] of Object.entries(files)) {
    if (file.special) execFileSync('mkfifo', [join(root, path)]);
    else writeFiles(root, { [path]: file.linkTo ? symlink(file.linkTo) : (file.content?.() ?? file) });
  }
  return root;
}

export async function libraryOf({ files, installed }) {
  const folder = folderOf(files);
  if (!installed) return loadLibrary(folder);
  // Installed skills are shown by their paths from the current folder.
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(folder);
  return (await readInstalled(folder, { home: makeFolder() }).finally(() => cwd.mockRestore())).library;
}

/** What `rule` reports on one of its examples. */
export async function findingsOf(rule, { before, ...example }) {
  const library = await libraryOf(example);
  const target = rule.targets?.[0];
  const options = { targets: target && [target] };
  const diagnostics = before
    ? (await validateSince(library, await folderSource(folderOf(before)), options)).findings.map(diagnosticOf)
    : validate(library, { target });
  return diagnostics.filter((diagnostic) => diagnostic.rule === rule.id);
}

/** Every finding in a library of these files; under `spec` unless the options say otherwise. */
export async function check(files, options = {}) {
  return validate(await loadLibrary(makeFolder(files)), { preset: 'spec', ...options });
}

export const idsOf = (diagnostics) => diagnostics.map(({ rule }) => rule);
