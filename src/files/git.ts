import { spawn } from 'node:child_process';
import { codeOf, SkillsiteError } from '../model/errors.ts';

export interface GitOptions {
  cwd: string;
  input?: string;
  env?: NodeJS.ProcessEnv;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** A library's own `.git/config` could name programs for git to run under these keys. */
const RUN_NOTHING = ['core.fsmonitor=false', 'log.showSignature=false'].flatMap((setting) => ['-c', setting]);

/** Runs git on a local repository, without a shell. Fails only when git cannot start. */
export function runGit(args: string[], { cwd, input, env }: GitOptions): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const git = spawn('git', [...RUN_NOTHING, ...args], {
      cwd,
      env: { ...process.env, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', ...env },
    });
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
    // git may exit before it reads its input; its status then tells why.
    git.stdin.on('error', () => undefined).end(input);
  });
}

/** What git prints, or undefined where there is no git or no repository to ask. */
export async function askGit(args: string[], cwd: string): Promise<string | undefined> {
  const result = await runGit(args, { cwd }).catch(() => undefined);
  return result?.ok ? result.stdout.toString() : undefined;
}
