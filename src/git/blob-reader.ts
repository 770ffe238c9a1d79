import { once } from 'node:events';
import type { Socket } from 'node:net';
import { SkillsiteError } from '../model/errors.ts';
import { startGit } from './run-git.ts';

export interface BlobReader {
  read(id: string): Promise<Buffer>;
  /** Waits for git to end, since Windows cannot remove a folder in which a process runs. */
  close(): Promise<void>;
}

interface Session extends BlobReader {
  isOpen(): boolean;
}

const IDLE_MILLISECONDS = 2000;

/** Reads files by their ids. All reads share one git process, which ends by itself once they stop. */
export function blobReader(cwd: string, env?: NodeJS.ProcessEnv): BlobReader {
  let session: Session | undefined;
  return {
    read(id) {
      if (!session?.isOpen()) session = startSession(cwd, env);
      return session.read(id);
    },
    close: async () => session?.close(),
  };
}

function startSession(cwd: string, env?: NodeJS.ProcessEnv): Session {
  const git = startGit(['cat-file', '--batch'], { cwd, env });
  const waiting = new Map<number, (blob?: Buffer) => void>();
  let [asked, answered, hasEnded] = [0, 0, false];

  /** An idle git must not keep this process running. */
  function holdProcess(holds: boolean): void {
    for (const handle of [git, ...(git.stdio.slice(0, 3) as Socket[])]) handle[holds ? 'ref' : 'unref']();
  }
  const idle = setTimeout(() => waiting.size === 0 && git.stdin.end(), IDLE_MILLISECONDS).unref();
  function answer(blob?: Buffer): void {
    waiting.get(answered)?.(blob);
    waiting.delete(answered++);
    if (waiting.size > 0 || !git.stdin.writable) return;
    holdProcess(false);
    idle.refresh();
  }
  function end(): void {
    hasEnded = true;
    while (waiting.size > 0) answer();
  }
  git.stdout.on('data', blobParser(answer));
  git.stderr.resume();
  git.on('error', end).on('close', end);

  return {
    isOpen: () => !hasEnded && git.stdin.writable,
    async read(id) {
      if (waiting.size === 0) holdProcess(true);
      git.stdin.write(`${id}\n`);
      const blob = await new Promise<Buffer | undefined>((resolve) => waiting.set(asked++, resolve));
      if (!blob) throw new SkillsiteError(`git has no object ${id}.`, 'Fetch the repository again.');
      return blob;
    },
    async close() {
      if (hasEnded) return;
      holdProcess(true);
      git.stdin.end();
      await once(git, 'close');
    },
  };
}

/** git answers `<id> blob <size>`, the bytes and a line end, or else `<id> missing`. */
function blobParser(answer: (blob?: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let [held, needed] = [0, 0];
  return (chunk) => {
    chunks.push(chunk);
    if ((held += chunk.length) < needed) return;
    let rest = Buffer.concat(chunks);
    needed = 0;
    for (let start; (start = rest.indexOf('\n') + 1) > 0;) {
      const [, , size] = rest.toString('latin1', 0, start - 1).split(' ');
      const end = size === undefined ? start : start + Number(size) + 1;
      if (end > rest.length) {
        needed = end;
        break;
      }
      answer(size === undefined ? undefined : rest.subarray(start, end - 1));
      rest = rest.subarray(end);
    }
    [chunks, held] = [[rest], rest.length];
  };
}
