import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { askGitLine, runGit } from './run-git.ts';

/** The id of the tree that a commit would hold if it were made now. */
export async function stagedTree(cwd: string): Promise<string> {
  const index = await indexFileOf(cwd);
  // git locks and rewrites the index that it makes a tree of, and another hook may be using the real one.
  const scratch = mkdtempSync(join(tmpdir(), 'skillsite-index-'));
  try {
    const copy = join(scratch, 'index');
    if (existsSync(index)) copyFileSync(index, copy);
    const { ok, stdout, stderr } = await runGit(['write-tree'], { cwd, env: { GIT_INDEX_FILE: copy } });
    if (ok) return stdout.toString().trim();
    throw new SkillsiteError(
      `git cannot tell what would be committed: ${stderr}`,
      'If a merge has conflicts, resolve them and stage the result with `git add`.',
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** For `git commit -a` and `git commit <paths>`, git names another index to the hooks of that repository. */
async function indexFileOf(cwd: string): Promise<string> {
  const [top, own, hookTop] = await Promise.all([
    askGitLine(['rev-parse', '--show-toplevel'], cwd),
    askGitLine(['rev-parse', '--git-path', 'index'], cwd),
    askGitLine(['rev-parse', '--show-toplevel'], '.'),
  ]);
  if (!top || !own) {
    throw new SkillsiteError(
      `${cwd} is not in a git repository.`,
      'Leave out --staged to check the files on disk.',
    );
  }
  const named = process.env.GIT_INDEX_FILE;
  return named && hookTop === top ? resolve(top, named) : resolve(cwd, own);
}

/** Undefined before the first commit. */
export function headCommit(cwd: string): Promise<string | undefined> {
  return askGitLine(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}'], cwd);
}

/** Whether the last commit or the index has this path, which the disk may have lost. */
export async function isTracked(cwd: string, path: string): Promise<boolean> {
  const listed = await askGitLine(['--literal-pathspecs', 'ls-files', '--with-tree=HEAD', '--', path], cwd);
  return Boolean(listed);
}
