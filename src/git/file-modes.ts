import { askGit } from './run-git.ts';

/**
 * The files that git has as executable, where the disk's own bits mean nothing: on Windows, and on a
 * Windows drive seen from WSL or a container, for which git sets `core.fileMode` to false. Else undefined.
 */
export async function executablesInGit(root: string): Promise<Set<string> | undefined> {
  const trusted =
    process.platform !== 'win32' &&
    (await askGit(['config', '--type=bool', '--get', 'core.fileMode'], root))?.trim() !== 'false';
  if (trusted) return undefined;
  const rows = (await askGit(['ls-files', '-z', '--stage'], root))?.split('\0') ?? [];
  return new Set(
    rows.filter((row) => row.startsWith('100755 ')).map((row) => row.slice(row.indexOf('\t') + 1)),
  );
}
