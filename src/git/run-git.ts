import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, SkillsiteError } from '../model/errors.ts';
import type { Watchdog } from './watchdog.ts';

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
  /** For calls that reach a remote: git then runs with no terminal to prompt on, and ends when this aborts. */
  watchdog?: Watchdog;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Git for Windows takes this path too, and refuses `os.devNull`. */
export const NULL_PATH = '/dev/null';

/** A library's own `.git/config` could name programs for git to run under these keys. */
const RUN_NOTHING = [
  'core.fsmonitor=false',
  'log.showSignature=false',
  `core.hooksPath=${NULL_PATH}`,
].flatMap((setting) => ['-c', setting]);

/** Inside a git hook these are set, and would turn every call to the hook's repository. */
const NO_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_QUARANTINE_PATH: undefined,
};

function environment(more?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...process.env,
    ...NO_REPOSITORY,
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    ...more,
  };
}

/** Starts git without a shell. */
export function startGit(args: string[], { cwd, env, watchdog }: GitOptions): ChildProcessWithoutNullStreams {
  const git = spawn('git', [...RUN_NOTHING, ...args], {
    cwd,
    env: environment(env),
    detached: watchdog !== undefined && process.platform !== 'win32',
  });
  if (watchdog) supervise(git, watchdog);
  // git may exit before it reads its input; its status then tells why.
  git.stdin.on('error', () => undefined);
  return git;
}

/** Runs git to its end. Fails only when git cannot start. */
export function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const git = startGit(args, options);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    git.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    git.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    git.on('error', (error) => {
      reject(codeOf(error) === 'ENOENT' ? new SkillsiteError('git was not found.', 'Install git.') : error);
    });
    git.on('close', (status) => {
      resolve({
        ok: status === 0,
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString().trim(),
      });
    });
    git.stdin.end(options.input);
  });
}

/** A detached git misses the terminal's Ctrl-C, and leads a group that holds its ssh or https helper. */
function supervise(git: ChildProcessWithoutNullStreams, watchdog: Watchdog): void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  function end(): void {
    if (git.pid === undefined || git.exitCode !== null || process.platform === 'win32') git.kill('SIGKILL');
    else process.kill(-git.pid, 'SIGKILL');
    git.stdout.destroy();
    git.stderr.destroy();
  }
  function endWithUs(signal: NodeJS.Signals): void {
    end();
    process.kill(process.pid, signal);
  }
  for (const signal of signals) process.prependOnceListener(signal, endWithUs);
  watchdog.signal.addEventListener('abort', end);
  git.stdout.on('data', watchdog.feed);
  git.stderr.on('data', watchdog.feed);
  git.on('close', () => {
    for (const signal of signals) process.off(signal, endWithUs);
    watchdog.signal.removeEventListener('abort', end);
  });
}

/** What git prints, or undefined where there is no git or no repository to ask. */
export async function askGit(
  args: string[],
  cwd: string,
  env?: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const result = await runGit(args, { cwd, env }).catch(() => undefined);
  return result?.ok ? result.stdout.toString() : undefined;
}

/** An answer of one line, without its line end. */
export async function askGitLine(args: string[], cwd: string): Promise<string | undefined> {
  return (await askGit(args, cwd))?.replace(/\n$/, '');
}

/** `askGit` for a walk of the disk, which is synchronous. */
export function askGitSync(args: string[], cwd: string, env?: NodeJS.ProcessEnv): string | undefined {
  const result = spawnSync('git', [...RUN_NOTHING, ...args], {
    cwd,
    env: environment(env),
    maxBuffer: Infinity,
  });
  return result.status === 0 ? result.stdout.toString() : undefined;
}

/** A new, empty repository under `parent`, which the caller removes. */
export async function scratchRepository(parent: string, objectFormat = 'sha1'): Promise<string> {
  const cwd = mkdtempSync(join(parent, 'git-'));
  const { ok, stderr } = await runGit(['init', '--quiet', '--template='], {
    cwd,
    env: { GIT_DEFAULT_HASH: objectFormat },
  });
  if (!ok)
    throw new SkillsiteError(
      `git cannot start a repository in ${cwd}: ${stderr}`,
      'Check that the disk has room.',
    );
  return cwd;
}
