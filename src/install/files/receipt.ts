import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { compareText } from '../../model/text.ts';
import { lockedFile, withFilesOnOneLine } from '../../pins/lock.ts';
import { entryAt } from '../../sources/store/on-disk.ts';
import { formatVersion } from './choices.ts';

/** It has git ignore all of itself. */
export const WORK_FOLDER = '.skillsite-install';
export const RECEIPT_NAME = 'receipt.json';
export const RECEIPT = `${WORK_FOLDER}/${RECEIPT_NAME}`;

/** A path may be listed in several versions, any of which may be replaced. */
const written = z.object({ location: z.string(), source: z.string(), files: z.array(lockedFile) });

const receiptSchema = z.object({
  version: formatVersion,
  skills: z.array(written),
  /** Skills that the lock asks for, and that were already there. */
  found: z.array(z.string()),
  /** The folders that were made to hold skills. */
  folders: z.array(z.string()),
});

export type Written = z.output<typeof written>;
/** The lock says what should be here. The receipt says what skillsite wrote on this machine. */
export type Receipt = Omit<z.output<typeof receiptSchema>, 'version'>;

/** A damaged receipt counts as none, since the lock can stand in for it. */
export function readReceipt(root: string): Receipt | undefined {
  if (!entryAt(join(root, WORK_FOLDER))?.isDirectory() || !entryAt(join(root, RECEIPT))?.isFile())
    return undefined;
  try {
    return parseJsonFile(RECEIPT, readFileSync(join(root, RECEIPT)), receiptSchema);
  } catch (error) {
    if (error instanceof SkillsiteError) return undefined;
    throw error;
  }
}

export function formatReceipt({ skills, found, folders }: Receipt): string {
  return withFilesOnOneLine({
    version: 1,
    skills: skills.toSorted((left, right) => compareText(left.location, right.location)),
    found: found.toSorted(),
    folders: folders.toSorted(),
  });
}
