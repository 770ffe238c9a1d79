import { posix } from 'node:path';
import type { Commit, StoredFile } from '../git/commit-log.ts';
import { isSkillFile } from '../library/discover/discovery.ts';

/** The library's files at one commit. It steps back by undoing commits, so git lists it only once. */
export class PastTree {
  readonly files: Map<string, StoredFile>;
  /** The location of each SKILL.md. */
  readonly #entries: Set<string>;
  #skillFolders?: Set<string>;

  constructor(files: Map<string, StoredFile>) {
    this.files = files;
    this.#entries = new Set([...files.keys()].filter(isSkillFile));
  }

  /** A later `undo` leaves the set as it is. */
  get skillFolders(): ReadonlySet<string> {
    return (this.#skillFolders ??= new Set(Array.from(this.#entries, (entry) => posix.dirname(entry))));
  }

  undo(commit: Commit): void {
    for (const { path, before, after } of commit.files) {
      if (before) this.files.set(path, before);
      else this.files.delete(path);
      if ((before && after) || !isSkillFile(path)) continue;
      this.#entries[before ? 'add' : 'delete'](path);
      this.#skillFolders = undefined;
    }
  }
}
