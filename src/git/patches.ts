import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { limits } from '../model/limits.ts';
import type { Files } from '../model/memory-files.ts';
import { blobReader } from './blob-reader.ts';
import { listTree } from './list-tree.ts';
import { NULL_PATH, runGit, scratchRepository } from './run-git.ts';

/** A patch is stored, so nobody's own settings may change how it is written or applied. */
const env = {
  GIT_CONFIG_GLOBAL: NULL_PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '0',
  GIT_DIFF_OPTS: undefined,
  XDG_CONFIG_HOME: NULL_PATH,
};

async function git(cwd: string, args: string[], input?: Uint8Array): Promise<Buffer> {
  const { ok, stdout, stderr } = await runGit(['-c', 'core.quotePath=false', ...args], { cwd, env, input });
  if (!ok) throw new SkillsiteError(`git ${args[0]} failed: ${stderr}`, 'Check that the disk has room.');
  return stdout;
}

/** A repository with a branch for each set of files. Nothing is checked out, so no filter or attribute applies. */
async function repositoryOf(scratch: string, branches: Record<string, Files>): Promise<string> {
  const cwd = await scratchRepository(scratch);
  const stream = Object.entries(branches).flatMap(([branch, files]) => [
    Buffer.from(`commit refs/heads/${branch}\ncommitter skillsite <> 0 +0000\ndata 0\n`),
    ...[...files].flatMap(([path, { bytes, executable }]) => [
      Buffer.from(
        `M ${executable ? 755 : 644} inline "${path.replaceAll('"', '\\"')}"\ndata ${bytes.length}\n`,
      ),
      bytes,
      Buffer.from('\n'),
    ]),
  ]);
  await git(cwd, ['fast-import', '--quiet'], Buffer.concat(stream));
  return cwd;
}

/** A patch in git's own format, with modes and binary files. Empty when nothing differs. */
export async function diffFiles(scratch: string, before: Files, after: Files): Promise<Uint8Array> {
  const cwd = await repositoryOf(scratch, { before, after });
  return git(cwd, ['diff-tree', '-r', '--patch', '--binary', '--no-renames', 'before', 'after']);
}

/** The patched files, or git's reason why the patch does not fit. */
export async function applyPatch(
  scratch: string,
  files: Files,
  patch: Uint8Array,
  flags: '--reverse'[] = [],
): Promise<Files | string> {
  const cwd = await repositoryOf(scratch, { before: files });
  await git(cwd, ['read-tree', 'before']);
  const { ok, stderr } = await runGit(['apply', '--cached', '--whitespace=nowarn', ...flags], {
    cwd,
    env,
    // Editors add a byte order mark, which would hide the first header, and drop the last line end.
    input: Buffer.from(
      Buffer.from(patch)
        .toString('latin1')
        .replace(/^\xEF\xBB\xBF/, '')
        .replace(/[^\n]$/, '$&\n'),
      'latin1',
    ),
  });
  if (!ok) return stderr.replace(/^(error|fatal): /gm, '').replaceAll('\n', '; ');
  const entries = await listTree(cwd, String(await git(cwd, ['write-tree'])).trim());
  const odd = entries.find(
    ({ kind, path }) => kind !== 'file' || path.split('/').length > limits.folderDepth + 1,
  );
  if (odd) return `${odd.path} is not a plain file`;
  const blobs = blobReader(cwd);
  const patched = entries.map(
    async ({ path, id, executable }) => [path, { bytes: await blobs.read(id), executable }] as const,
  );
  return new Map(await Promise.all(patched).finally(blobs.close));
}

/** A three-way merge. Where the sides clash, `clean` is false, `bytes` follows `theirs`, and `clash` is a line of the first such place. */
export async function mergeText(
  scratch: string,
  versions: Record<'ours' | 'base' | 'theirs', Uint8Array>,
): Promise<{ clean: boolean; bytes: Uint8Array; clash?: string }> {
  if (Object.values(versions).some((bytes) => bytes.includes(0)))
    return { clean: false, bytes: versions.theirs };
  const cwd = await scratchRepository(scratch);
  for (const [name, bytes] of Object.entries(versions)) writeFileSync(join(cwd, name), bytes);
  const args = ['merge-file', '--stdout', 'ours', 'base', 'theirs'];
  const { ok, stdout } = await runGit(args, { cwd, env });
  if (ok) return { clean: true, bytes: stdout };
  const clash = String(stdout)
    .split(/^<{7} ours$/m)[1]
    ?.split('\n')
    .find((line) => line.trim() !== '' && !/^(={7}|>{7} theirs)$/.test(line));
  return { clean: false, bytes: await git(cwd, [...args, '--theirs']), clash };
}
