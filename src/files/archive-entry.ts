import { formatBytes, formatCount } from '../model/text.ts';
import { limits } from '../model/limits.ts';

export type ArchiveEntry =
  | { kind: 'file'; path: string; bytes: Uint8Array; executable: boolean }
  | { kind: 'link' | 'hard-link'; path: string; target: string };

/** Refuses an archive as soon as its running totals pass a limit. */
export function checkTotals(entries: number, bytes: number): void {
  if (entries > limits.archiveEntries)
    throw new Error(`it has more than ${formatCount(limits.archiveEntries)} entries`);
  if (bytes > limits.archiveBytes)
    throw new Error(`it unpacks to more than ${formatBytes(limits.archiveBytes)}`);
}
