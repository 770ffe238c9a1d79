import type { FileSource } from '../../files/file-source.ts';
import type { Library } from '../../model/library.ts';
import type { LockedSkill } from '../../pins/lock.ts';
import type { LibraryIndex } from './library-index.ts';

/** What a source holds at one pin. */
export interface Snapshot {
  pin: string;
  /** All the files of a commit, an archive or a folder. A site has none. */
  tree?: FileSource;
  /** That tree as a library, with `path` as its root. */
  library?(path?: string): Promise<Library>;
  /** What a site that skillsite built says of its library, and the skills that it lists there. */
  libraryIndex?(): Promise<{ contents: LibraryIndex; snapshot: Snapshot } | undefined>;
  /** Several may share a name. */
  skillsUnder(path: string | undefined): Promise<SourceSkill[]>;
  /** When each file of a repository last changed, in seconds. It takes a second fetch. */
  history?(): Promise<Map<string, number | null>>;
  close?(): Promise<void>;
}

export interface SourceSkill {
  /** The name of its folder, or else one that can be. */
  name: string;
  /** The `name` in its frontmatter, by which it is also known. */
  declaredName?: string;
  /** Where the source keeps it. */
  from: string;
  plugins: string[];
  pluginLicense?: LockedSkill['pluginLicense'];
  /** False for one that comes only when asked for by name. */
  listed: boolean;
  /** The source keeps it private. */
  internal?: boolean;
  /** It is there for the source's own tests. */
  fixture?: boolean;
  /** A tree that has the skill's own files at its top. */
  open(): Promise<FileSource>;
}
