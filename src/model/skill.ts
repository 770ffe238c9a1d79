import type { Heading, MarkdownDocument, Reference } from './document.ts';
import type { LicenseFile } from './license.ts';
import type { LibraryPath, SkillPath } from './paths.ts';
import type { Span } from './position.ts';

export type Layer = 'base' | 'library';

/** Why git does not vouch for a file on disk. */
export type Tracking = 'untracked' | 'no-git';

export interface SkillFile {
  /** Within the skill. The skill's own file is always `SKILL.md` here, whatever its name on disk. */
  path: SkillPath;
  /** Within the library: what `Library.read` takes and findings show. */
  location: LibraryPath;
  /** Where the bytes really lie, when a symbolic link leads here. */
  realPath?: LibraryPath;
  size: number;
  executable: boolean;
  /** The SHA-256 of its bytes, in hex. Set for the files that were read. */
  digest?: string;
  /** Set for a UTF-8 file that is not Markdown, within the limit, with LF line ends and no byte order mark. */
  text?: string;
  /** Set for Markdown files. It is the same object in each snapshot of an open library until the file changes. */
  document?: MarkdownDocument;
  /** The document's references that point at something, or were meant to. */
  links: Link[];
}

export type MarkdownFile = SkillFile & { document: MarkdownDocument };

export type LinkTarget =
  | { kind: 'file'; skill: Skill; file: SkillFile; anchor?: string }
  | { kind: 'folder'; skill: Skill; path: SkillPath }
  /** In the library's folder, but in no skill. */
  | { kind: 'repository'; location: LibraryPath; anchor?: string }
  /** A skill that `upstream.json` lists but that is not vendored yet. */
  | { kind: 'pinned'; name: string }
  /** Above the library's folder, so it cannot be checked. */
  | { kind: 'outside'; location: LibraryPath }
  /** `caseMatch` is the location of a file or folder that differs only in letter case. */
  | { kind: 'missing'; location: LibraryPath; caseMatch?: LibraryPath };

export interface Link extends Reference {
  target: LinkTarget;
}

export interface Section extends Span {
  /** The skeleton's title for it, such as `Guardrails` or `Preflight`; unset for any other section. */
  kind?: string;
  heading: Heading;
}

export interface Relation {
  kind: 'defers-to' | 'names' | 'named-by' | 'parent' | 'child';
  skill: Skill;
  /** The sentence in which one names the other, as plain text. */
  sentence?: string;
}

/** One source of vendored skills and plugins. Holds no credentials, so it can be shown. */
export interface UpstreamSource {
  name: string;
  /** Its folder under `upstream/`. */
  slug: string;
  /** The `repo` or `url`. */
  origin: string;
  /** The commit or digest. */
  pin: string;
  /** The tag or branch that the pin was taken from. */
  track?: string;
  /** Who answers for it. */
  owner?: string;
  license?: string;
  /** The locations of the licence and notice files that were vendored with it. */
  licenseFiles: LibraryPath[];
  /** Those that cover each skill, by the folder of the source that held them, nearest first. */
  coverage: Record<string, LicenseFile[][]>;
  /** The licence that each skill's plugin states, and how many of those folders are nearer than the plugin's. */
  pluginLicenses?: Record<string, { name: string; level: number }>;
  /** When it last changed each vendored skill, in seconds, by the skill's folder. */
  changed?: Record<LibraryPath, number>;
  /** Those that are vendored alone, and not as part of a plugin. */
  skills: string[];
}

export interface Skill {
  name: string;
  /** Unique in the library, and safe in a URL or a file name. The name, or `mail--setup` for one that is shared. */
  slug: string;
  /** Its folder within the library (`.` for the top), or the file of a one-file skill. */
  path: LibraryPath;
  /** The name of that folder, or of that file without `.md`. */
  folderName: string;
  oneFile: boolean;
  layer: Layer;
  /** The folders between the root and the skill; empty for none. */
  group: string;
  /** The names of the plugins that have it. */
  plugins: string[];
  /** The folder of the plugin that it lies in, which `${CLAUDE_PLUGIN_ROOT}` stands for. */
  pluginRoot?: LibraryPath;

  description: string;
  whenToUse?: string;
  version?: string;
  license?: string;
  author?: string;
  /** Who answers for it. Several are joined by commas. */
  owner?: string;
  compatibility?: string;
  category?: string;
  tags: string[];
  allowedTools: string[];
  /** Only the user can start it; a model is not offered it. */
  userOnly: boolean;
  /** Validated, but published nowhere. */
  internal: boolean;
  /** Still published, but no longer recommended. `replacementOf` finds the skill that `replacedBy` names. */
  deprecation?: { reason?: string; replacedBy?: string };

  /** The SKILL.md. */
  entry: MarkdownFile;
  /** The files that its author wrote for it, sorted by path: the entry too, but not those of nested skills. */
  files: SkillFile[];
  /**
   * All that an install from the repository delivers, sorted by path, which is what is inspected, approved and
   * compared. It adds packages, built sites, excluded files and private ones, none of which is parsed.
   */
  received: SkillFile[];
  /** In a published library, how many more files were received than it now has. */
  unpublished?: number;
  sections: Section[];
  /** The `Not this skill:` paragraph, with a list that follows it. */
  boundary?: Span;

  parent?: Skill;
  children: Skill[];
  /** One for each other skill, by its strongest reason. */
  relations: Relation[];
  /** Set in the private catalog of what agents load: where it lies, and the names of the agents that load it. */
  installed?: Record<'paths' | 'loadedBy', string[]>;
  /** Skills of the same name in lower layers, highest first. */
  overrides: Skill[];
  /** Set on the base layer. `patch` is the text of the local patch. */
  vendored?: { source: UpstreamSource; patch?: string };
}

export function isMarkdownFile(file: SkillFile): file is MarkdownFile {
  return file.document !== undefined;
}

/** The source that it comes from, or else those of the skills that it overrides. */
export function sourcesOf(skill: Pick<Skill, 'vendored' | 'overrides'>): UpstreamSource[] {
  return [skill, ...skill.overrides].flatMap(({ vendored }) => vendored?.source ?? []);
}

export function supportingFiles(skill: Skill): SkillFile[] {
  return skill.files.filter((file) => file !== skill.entry);
}

export function relatedNames(skill: Skill): string[] {
  return skill.relations.map((relation) => relation.skill.name).sort();
}
