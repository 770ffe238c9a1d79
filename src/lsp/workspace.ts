import { dirname } from 'node:path';
import { holds, librariesAround, locationIn } from '../library/discover/find-library.ts';
import type { AbsolutePath } from '../model/paths.ts';
import type { EditedLibrary } from './edited-library.ts';
import { fileAt } from './places.ts';

/** The libraries of the files that an editor has opened. */
export class Workspace {
  readonly #projects: AbsolutePath[];
  readonly #libraries = new Map<AbsolutePath, EditedLibrary>();
  readonly #open: (folder: AbsolutePath) => EditedLibrary;
  readonly #only?: AbsolutePath;
  #isClosed = false;

  /** `projects` are the folders that the editor has open. */
  constructor(projects: AbsolutePath[], open: (folder: AbsolutePath) => EditedLibrary, only?: AbsolutePath) {
    this.#projects = projects;
    this.#open = open;
    this.#only = only;
  }

  /** The library that `validate` would check the file in. Undefined for a file that is near no skill. */
  async libraryOf(path: AbsolutePath): Promise<EditedLibrary | undefined> {
    let likeliest: EditedLibrary | undefined;
    for (const folder of this.#foldersAround(path)) {
      if (this.#isClosed) return undefined;
      const edited = this.#libraries.get(folder) ?? this.#open(folder);
      this.#libraries.set(folder, edited);
      const { library } = await edited.latest;
      if (!library || fileAt(library, locationIn(folder, path))) return edited;
      likeliest ??= edited;
    }
    return likeliest ?? [...this.#libraries.values()].find(({ folder }) => holds(folder, path));
  }

  close(): void {
    this.#isClosed = true;
    for (const edited of this.#libraries.values()) edited.close();
  }

  #foldersAround(path: AbsolutePath): AbsolutePath[] {
    if (this.#only) return holds(this.#only, path) ? [this.#only] : [];
    // Editors start us for any Markdown file, and a project without skills is not worth reading.
    const isNearSkills = librariesAround(dirname(path)).length > 0;
    return isNearSkills ? librariesAround(dirname(path), this.#projects) : [];
  }
}
