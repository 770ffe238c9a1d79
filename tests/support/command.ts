import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repositoryRoot = fileURLToPath(new URL('../..', import.meta.url));

/** The compiled package under test. `SKILLSITE_PACKAGE` names another, such as a checkout of a release. */
export const packageRoot = process.env.SKILLSITE_PACKAGE ?? repositoryRoot;
export const packageJson = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
export const commandPath = join(packageRoot, packageJson.bin.skillsite);

/** Runs a program to its end and gives `{ status, stdout, stderr }`. */
export function run(program, args, { cwd, env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(program, args, options, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

/** Runs the compiled command in `cwd`. */
export const skillsite = (cwd, args, env) => run(process.execPath, [commandPath, ...args], { cwd, env });

export const git = (cwd, ...args) =>
  execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Commits everything, starting the repository if need be, and gives the commit. */
export function commitAll(cwd, message = 'Change') {
  git(cwd, 'init', '--quiet', '--initial-branch=main');
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(cwd, 'rev-parse', 'HEAD');
}

/** The arguments of a `skillsite` command as the manual writes it. */
export function argumentsOf(line) {
  const words = line.replace(/^(npx )?skillsite | +#.*/g, '').matchAll(/"(.*?)"|\S+/g);
  return Array.from(words, ([word, quoted]) => quoted ?? word);
}
