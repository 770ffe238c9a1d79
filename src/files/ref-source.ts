import { posix, resolve } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { commitSource } from './commit-source.ts';
import type { FileSource } from './file-source.ts';
import { ancestorsOf } from '../model/paths.ts';
import { SITE_MARKER } from './folder-source.ts';
import { askGit, runGit } from '../git/run-git.ts';

const IN_ACTIONS = 'in GitHub Actions give actions/checkout `fetch-depth: 0`.';
const DEEPEN = `Run \`git fetch --unshallow\`; ${IN_ACTIONS}`;

/**
 * The folder as it was where the current branch left `ref`, so that what others have since added
 * to `ref` does not count as removed. Without a shared commit it is `ref` itself, and `warning` says so.
 */
export async function refSource(
  folder: string,
  ref: string,
): Promise<{ source: FileSource; warning?: string }> {
  const cwd = resolve(folder);
  if (ref.startsWith('-'))
    throw new SkillsiteError(`The ref "${ref}" begins with a dash.`, 'Give a branch, a tag or a commit.');
  const shallow = await runGit(['rev-parse', '--is-shallow-repository'], { cwd });
  if (!shallow.ok) {
    throw new SkillsiteError(
      `git cannot read a repository at ${cwd}: ${shallow.stderr.replace(/^fatal: /, '')}`,
      'Run this in a clone of the library.',
    );
  }
  const isShallow = String(shallow.stdout).trim() === 'true';
  const tip = (await askGit(['rev-parse', '--verify', '--quiet', `${ref}^{commit}`], cwd))?.trim();
  if (!tip) {
    const remote = await askGit(['rev-parse', '--verify', '--quiet', `origin/${ref}^{commit}`], cwd);
    throw new SkillsiteError(
      `git does not know the ref "${ref}"${isShallow ? ' in this shallow clone' : ''}.`,
      remote ? `Did you mean "origin/${ref}"?` : await howToFetch(cwd, isShallow),
    );
  }
  const fork = (await askGit(['merge-base', tip, 'HEAD'], cwd))?.trim();
  const source = asFolderShowsIt(await commitSource(cwd, fork ?? tip));
  if (fork) return { source };
  const fault = `This branch shares no commit with ${ref}, so it is compared with the tip of ${ref}.`;
  return { source, warning: isShallow ? `${fault}\n  The clone is shallow. ${DEEPEN}` : fault };
}

/** `git clone --depth` also limits the clone to one branch, and then no plain fetch brings another. */
async function howToFetch(cwd: string, isShallow: boolean): Promise<string> {
  const refspecs = await askGit(['config', '--get-all', 'remote.origin.fetch'], cwd);
  if (refspecs === undefined || refspecs.includes('*'))
    return isShallow ? DEEPEN : 'Check its name, or run `git fetch` first.';
  const fetch = `git fetch ${isShallow ? '--unshallow ' : ''}origin "+refs/heads/*:refs/remotes/origin/*"`;
  return `The clone has only one branch. Run \`${fetch}\`; ${IN_ACTIONS}`;
}

/** Leaves out committed sites and packages, which are never read from a folder and would seem to be removed. */
function asFolderShowsIt(source: FileSource): FileSource {
  const sites = new Set(
    [...source.files.keys()]
      .filter((path) => path.endsWith(`/${SITE_MARKER}`))
      .map((path) => posix.dirname(path))
      .filter((folder) => !source.files.has(`${folder}/SKILL.md`)),
  );
  const files = [...source.files].filter(
    ([path]) => !/(^|\/)node_modules\//.test(path) && !ancestorsOf(path).some((folder) => sites.has(folder)),
  );
  return { ...source, files: new Map(files) };
}
