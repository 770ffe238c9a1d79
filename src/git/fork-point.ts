import { SkillsiteError } from '../model/errors.ts';
import { askGit, askGitLine, runGit } from './run-git.ts';

const IN_ACTIONS = 'in GitHub Actions give actions/checkout `fetch-depth: 0`.';
const DEEPEN = `Run \`git fetch --unshallow\`; ${IN_ACTIONS}`;

/** git would read a ref that begins with a dash as an option. */
export function requireRefName(ref: string): void {
  if (ref.startsWith('-'))
    throw new SkillsiteError(`The ref "${ref}" begins with a dash.`, 'Give a branch, a tag or a commit.');
}

/** The commit at which the current branch left `ref`. Without a shared commit it is `ref`'s own, and `warning` says so. */
export async function forkPoint(cwd: string, ref: string): Promise<{ commit: string; warning?: string }> {
  requireRefName(ref);
  const shallow = await runGit(['rev-parse', '--is-shallow-repository'], { cwd });
  if (!shallow.ok) {
    throw new SkillsiteError(
      `git cannot read a repository at ${cwd}: ${shallow.stderr.replace(/^fatal: /, '')}`,
      'Run this in a clone of the library.',
    );
  }
  const isShallow = String(shallow.stdout).trim() === 'true';
  const commitOf = (name: string) =>
    askGitLine(['rev-parse', '--verify', '--quiet', `${name}^{commit}`], cwd);
  const tip = await commitOf(ref);
  if (!tip) {
    throw new SkillsiteError(
      `git does not know the ref "${ref}"${isShallow ? ' in this shallow clone' : ''}.`,
      (await commitOf(`origin/${ref}`)) ? `Did you mean "origin/${ref}"?` : await howToFetch(cwd, isShallow),
    );
  }
  const fork = await askGitLine(['merge-base', tip, 'HEAD'], cwd);
  if (fork) return { commit: fork };
  const fault = `This branch shares no commit with ${ref}, so it is compared with the tip of ${ref}.`;
  return { commit: tip, warning: isShallow ? `${fault}\n  The clone is shallow. ${DEEPEN}` : fault };
}

/** `git clone --depth` also limits the clone to one branch, and then no plain fetch brings another. */
async function howToFetch(cwd: string, isShallow: boolean): Promise<string> {
  const refspecs = await askGit(['config', '--get-all', 'remote.origin.fetch'], cwd);
  if (refspecs === undefined || refspecs.includes('*'))
    return isShallow ? DEEPEN : 'Check its name, or run `git fetch` first.';
  const fetch = `git fetch ${isShallow ? '--unshallow ' : ''}origin "+refs/heads/*:refs/remotes/origin/*"`;
  return `The clone has only one branch. Run \`${fetch}\`; ${IN_ACTIONS}`;
}
