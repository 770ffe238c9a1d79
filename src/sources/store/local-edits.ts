import type { FileSource } from '../../files/file-source.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { fingerprint, sameContent, sameMode } from '../../pins/fingerprint.ts';
import type { LockedFile } from '../../pins/lock.ts';
import { filesOf, type Changes } from './changes.ts';
import { readOnDisk, requireRealFolders } from './on-disk.ts';

/** What is known of a store's files. All paths are locations in it. */
export interface KnownFiles {
  /** As an earlier run wrote them. */
  locked: ReadonlyMap<string, LockedFile>;
  /** More versions that may be overwritten, because they can be made again. */
  expendable: LockedFile[];
  /** Whether the user asked to have missing files put back in this changed location. */
  mayRestore(location: string): boolean;
  disk: Pick<FileSource, 'modeless'>;
}

/** The local work that `changes` would undo: files that were edited, added or deleted. Each is a line for a message. */
export function localEdits(root: string, changes: Changes, known: KnownFiles): string[] {
  const expendable = new Map(known.expendable.map((file) => [file.path, file]));
  return [...changes].flatMap(([changed, content]) => {
    requireRealFolders(root, changed);
    const incoming = filesOf(new Map([[changed, content]]));
    const onDisk = new Map(readOnDisk(root, changed));
    const edited = [...onDisk].filter(([location, file]) => {
      if (!file) return true;
      const actual = fingerprint(location, file);
      const matches = (other?: LockedFile) =>
        other && sameContent(actual, other) && sameMode(actual, other, known.disk);
      const next = incoming.get(location);
      return ![
        known.locked.get(location),
        expendable.get(location),
        next && fingerprint(location, next),
      ].some(matches);
    });
    const deleted = known.mayRestore(changed)
      ? []
      : [...incoming.keys()].filter((location) => known.locked.has(location) && !onDisk.has(location));
    return [...edited.map(([location]) => location), ...deleted.map((location) => `${location} (deleted)`)];
  });
}

/** Stops at local edits, or with `force` gives the warning that they are discarded. */
export function refuseToDiscard(edits: string[], force: boolean, remedy: string): string[] {
  if (edits.length === 0) return [];
  if (force) return [`--force discards local changes to:${indentedList(edits)}`];
  throw new SkillsiteError(
    `This would discard local changes, so nothing was changed:${indentedList(edits)}`,
    remedy,
  );
}

export function indentedList(lines: string[]): string {
  const more = lines.length > 20 ? [`and ${lines.length - 20} more`] : [];
  return [...lines.slice(0, 20), ...more].map((line) => `\n  ${line}`).join('');
}
