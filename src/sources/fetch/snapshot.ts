import type { FileSource } from '../../files/file-source.ts';
import type { Files } from '../../model/memory-files.ts';
import type { LibraryIndex } from './library-index.ts';

/** What a source offers at one pin. */
export interface Snapshot {
  pin: string;
  /** All the files of a commit or an archive. */
  tree?: FileSource;
  /** What a site that skillsite built says of its library, and the skills that it lists there. */
  libraryIndex?(): Promise<{ contents: LibraryIndex; snapshot: Snapshot } | undefined>;
  /** By name. More than one place means that the name is ambiguous. */
  skillsUnder(path: string | undefined): Promise<Map<string, OfferedSkill[]>>;
  /** The licence files that cover the skills at these paths. */
  licensesFor(paths: string[]): Promise<Files>;
  /** A Markdown file as a skill, whatever the finder says of it. */
  fileAsSkill?(from: string): OfferedSkill | undefined;
  close?(): Promise<void>;
}

export interface OfferedSkill {
  /** Where the source keeps it. */
  from: string;
  /** The `name` in its frontmatter, by which it is also known. */
  declaredName?: string;
  /** False for one that comes only when asked for by name. */
  listed: boolean;
  /** The source keeps it private. */
  internal?: boolean;
  /** A tree that has the skill's own files at its top. */
  open(): Promise<FileSource>;
}
