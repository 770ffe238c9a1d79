import type { FileSource } from '../../files/file-source.ts';
import { wouldBeIgnored } from '../../git/ignored.ts';
import { plural } from '../../model/text.ts';
import type { LockedFile } from '../../pins/lock.ts';

/** Files that `git add` passes over are missing from the next clone. */
export async function ignoredWarnings(root: string, locations: string[]): Promise<string[]> {
  const [ignored, ...more] = await wouldBeIgnored(root, locations);
  if (!ignored) return [];
  const others = more.length > 0 ? ` and ${plural(more.length, 'more vendored file')}` : '';
  return [
    `git ignores ${ignored.path}${others}, because of ${ignored.rule}.\n  A fresh clone would fail to verify. Change that rule, or use \`git add --force\`.`,
  ];
}

/** Where git reads no modes from the disk it commits a new script without its bit, and only other machines notice. */
export function lostModeWarnings(disk: FileSource, locked: ReadonlyMap<string, LockedFile>): string[] {
  if (!disk.modeless) return [];
  const paths = [...locked]
    .filter(([location, { mode }]) => mode === '755' && !disk.files.get(location)?.executable)
    .map(([location]) => `\n    ${location}`);
  if (paths.length === 0) return [];
  return [
    `git reads no executable bits from this disk, so a clone elsewhere would fail to verify.\n  Stage these with \`git add --chmod=+x\`:${paths.join('')}`,
  ];
}
