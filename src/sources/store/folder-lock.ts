import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isAnotherProcess } from '../../files/other-process.ts';
import { codeOf, SkillsiteError } from '../../model/errors.ts';
import { sha256 } from '../../model/hashes.ts';
import { entryAt } from './on-disk.ts';
import type { StoreLayout } from './store-layout.ts';

const HOST = sha256(hostname()).slice(0, 12);
/** How long a ticket outlives its last sign of life, when its process cannot be seen to be gone. */
const STALE_SECONDS = 60;
const WAIT_SECONDS = 600;

export interface FolderLock {
  /** False once another run has taken this one for dead, as after a long suspension. */
  isHeld(): boolean;
  release(): void;
}

/**
 * Waits until no other run works in `root`. Each run puts down a ticket before it looks for others, so of two
 * that arrive together at least one sees the other and steps back. A ticket is an empty folder, which git does not show.
 */
export async function acquireFolderLock(
  root: string,
  { command, workFolder }: Pick<StoreLayout, 'command' | 'workFolder'>,
  tell: (text: string) => void,
): Promise<FolderLock> {
  const tickets = `${workFolder}.lock`;
  const folder = join(root, tickets);
  if (entryAt(folder)?.isDirectory() === false)
    throw new SkillsiteError(`${tickets} is a link or a file, where a folder is needed.`, 'Remove it.');
  const name = `${HOST}.${process.pid}.${randomUUID()}`;
  const ticket = join(folder, name);
  const deadline = Date.now() + WAIT_SECONDS * 1000;

  for (let tries = 0; Date.now() < deadline; tries++) {
    // A run that ends removes the folder, perhaps just as this one enters it.
    unless(['ENOENT'], () => mkdirSync(ticket, { recursive: true }));
    if (!existsSync(ticket)) continue;
    const others = readdirSync(folder).filter((other) => other !== name);
    const dead = others.filter((other) => isDead(folder, other));
    for (const other of dead) rmSync(join(folder, other), { recursive: true, force: true });
    if (dead.length === others.length) return hold(folder, ticket);
    rmdirSync(ticket);
    if (tries === 1) tell(`Another ${command} command is running in this folder. Waiting for it…`);
    await setTimeout(50 + Math.random() * 200);
  }
  throw new SkillsiteError(
    `Another ${command} command is still running in this folder.`,
    'Let it finish, or stop it.',
  );
}

function hold(folder: string, ticket: string): FolderLock {
  const heartbeat = setInterval(
    () => unless(['ENOENT'], () => utimesSync(ticket, new Date(), new Date())),
    1000,
  );
  return {
    isHeld: () => existsSync(ticket),
    release() {
      clearInterval(heartbeat);
      rmSync(ticket, { recursive: true, force: true });
      unless(['ENOENT', 'ENOTEMPTY', 'EEXIST'], () => rmdirSync(folder));
    },
  };
}

function isDead(folder: string, name: string): boolean {
  const [host, pid] = name.split('.');
  const seen = entryAt(join(folder, name))?.mtimeMs ?? Date.now();
  if (!/^[1-9]\d{0,8}$/.test(pid ?? '') || Date.now() - seen > STALE_SECONDS * 1000) return true;
  return host === HOST && !isAnotherProcess(Number(pid));
}

function unless(codes: string[], act: () => void): void {
  try {
    act();
  } catch (error) {
    if (!codes.includes(codeOf(error) ?? '')) throw error;
  }
}
