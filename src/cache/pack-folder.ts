import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isAnotherProcess } from '../files/other-process.ts';
import { attempt } from './attempt.ts';
import { openPack, PackWriter, type Pack } from './pack.ts';

const PACK = /^(\d{12})-\w+\.pack$/;
const PARTIAL = /^\w+\.(\d+)\.partial$/;

const uniqueName = () => randomUUID().slice(0, 8);
const namesIn = (folder: string) => attempt(() => readdirSync(folder).sort()) ?? [];

/** Oldest first. An open pack stays readable even if another command removes it. */
export function openPacks(folder: string): Pack[] {
  const names = namesIn(folder).filter((name) => PACK.test(name));
  return names.flatMap((name) => attempt(() => openPack(join(folder, name))) ?? []);
}

export function closePacks(packs: Pack[]): void {
  for (const { descriptor } of packs) attempt(() => closeSync(descriptor));
}

/** Also clears away what killed commands had half written. */
export function startPack(folder: string): PackWriter {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of namesIn(folder)) {
    const writer = PARTIAL.exec(name)?.[1];
    if (writer && !isAnotherProcess(Number(writer))) rmSync(join(folder, name), { force: true });
  }
  return new PackWriter(join(folder, `${uniqueName()}.${process.pid}.partial`));
}

/** A path that sorts after every pack in the folder. */
export function nextPackPath(folder: string): string {
  const last = namesIn(folder).findLast((name) => PACK.test(name)) ?? '';
  const number = Number(PACK.exec(last)?.[1] ?? 0) + 1;
  return join(folder, `${String(number).padStart(12, '0')}-${uniqueName()}.pack`);
}
