import { posix } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { ancestorsOf, isWithin, type LibraryPath } from '../../model/paths.ts';
import { isSkillFile } from '../discover/discovery.ts';

/** Says what lies at the paths that manifests name. An excluded file is there all the same. */
export class Tree {
  readonly #source: FileSource;
  readonly #folders = new Set<LibraryPath>(['.']);
  readonly #skills = new Set<LibraryPath>();
  readonly #skillsByParent = new Map<LibraryPath, LibraryPath[]>();

  constructor(source: FileSource) {
    this.#source = source;
    for (const location of source.files.keys()) {
      const folder = posix.dirname(location);
      if (!this.#folders.has(folder)) for (const above of ancestorsOf(location)) this.#folders.add(above);
      if (!isSkillFile(location) || this.#skills.has(folder)) continue;
      this.#skills.add(folder);
      const parent = posix.dirname(folder);
      if (!this.#skillsByParent.has(parent)) this.#skillsByParent.set(parent, []);
      this.#skillsByParent.get(parent)?.push(folder);
    }
  }

  isFile = (location: LibraryPath) => this.#source.files.has(location);
  isFolder = (location: LibraryPath) => this.#folders.has(location);
  isSkill = (folder: LibraryPath) => this.#skills.has(folder);
  skillsIn = (folder: LibraryPath) => this.#skillsByParent.get(folder) ?? [];
  filesIn = (folder: LibraryPath) =>
    this.isFolder(folder) ? [...this.#source.files.keys()].filter((file) => isWithin(folder, file)) : [];

  /** It lies in a submodule or an unreadable folder, so nothing can be said of it. */
  isUnlisted(location: LibraryPath): boolean {
    return this.#source.skipped.some(
      ({ path, reason }) => reason !== 'link-broken' && isWithin(path, location),
    );
  }
}
