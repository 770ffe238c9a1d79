import type { PluginFormat } from './agents.ts';
import type { LibraryPath } from './paths.ts';
import type { Position } from './position.ts';
import type { Skill, Tracking, UpstreamSource } from './skill.ts';

export interface ManifestPlace {
  location: LibraryPath;
  position: Position;
}

/** A string of a manifest, and where it stands. */
export interface Stated extends ManifestPlace {
  text: string;
}

export interface Marketplace {
  format: PluginFormat;
  location: LibraryPath;
  /** Unset, like the rest, when the file is too broken to tell. */
  name?: string;
  namePosition?: Position;
  displayName?: string;
  description?: string;
  version?: string;
  owner?: { name: string; email?: string; url?: string };
  /** From the old name of a plugin to its new one, or to null where it was removed. */
  renames?: Record<string, string | null>;
  /** The other marketplaces that its plugins may depend on. */
  trusted?: string[];
  removesDeleted?: boolean;
}

/** One place that describes a plugin: its entry in a marketplace, or a plugin.json. */
export interface PluginDeclaration extends ManifestPlace {
  kind: 'entry' | 'manifest';
  format: PluginFormat;
  name?: Stated;
  version?: Stated;
}

/** Where a plugin of another repository lies. Holds no credentials, and is never fetched. */
export interface RemoteSource {
  /** Such as `github`, `url`, `git-subdir`, `npm` or `archive`. */
  kind: string;
  /** The repository, URL, package or command. */
  address: string;
  path?: string;
  ref?: string;
  sha?: string;
}

export type PluginFileKind =
  'manifest' | 'readme' | 'license' | 'hook' | 'agent' | 'command' | 'server' | 'script' | 'other';

export interface PluginFile {
  /** From the plugin's folder. */
  path: string;
  location: LibraryPath;
  /** Where the bytes really lie, when a symbolic link leads here. */
  realPath?: LibraryPath;
  size: number;
  executable: boolean;
  /** As for a skill's file, but Markdown has a `text` too, and is not parsed. */
  digest?: string;
  text?: string;
  /** Unset for a file that git tracks. */
  tracking?: Tracking;
  /** `hook` is a file that declares hooks or lies in `hooks/`, and `server` is one that declares servers. */
  kind: PluginFileKind;
}

/** A hook or server as one file has it. `value` is whole, so it may hold keys, and no output copies it. */
export interface HandlerDefinition extends ManifestPlace {
  format?: PluginFormat;
  value: unknown;
}

interface Declared {
  location: LibraryPath;
  line: number;
  /** One for each agent that it is declared for. A hook's takes in the keys of its group, such as `matcher`. */
  definitions: HandlerDefinition[];
}

export interface PluginHook extends Declared {
  /** Such as `PreToolUse`. */
  event: string;
  matcher?: string;
  /** Such as `command`, `prompt`, `agent` or `http`. */
  type: string;
  /** The command with its arguments, the prompt or URL of the other types, or else the whole hook as JSON. */
  command: string;
}

export interface PluginServer extends Declared {
  /** A monitor is a command that runs in the background for the whole session. */
  kind: 'mcp' | 'lsp' | 'monitor';
  name: string;
  /** With its arguments. A server that works has either this or a `url`. */
  command?: string;
  url?: string;
}

export type Handler = PluginHook | PluginServer;

export interface Plugin {
  name: string;
  /** Unique in the library, and safe in a URL or a file name. */
  slug: string;
  displayName?: string;
  description?: string;
  /** That of plugin.json, or else that of the entry. */
  version?: string;
  category?: string;
  /** Its keywords and tags. */
  keywords: string[];
  license?: string;
  author?: string;
  homepage?: string;

  /** Its folder; `.` is the top. A plugin has either this or `remote`. */
  root?: LibraryPath;
  remote?: RemoteSource;
  /** Its folder is a submodule or a clone inside the library. */
  isRepository?: true;
  /** `name` is the one that it has in its source, which a clash may have changed, and `otherNames` are its aliases there. */
  vendored?: { source: UpstreamSource; name: string; otherNames: string[]; patch?: string };
  /** Its entries, Claude's first, then its manifests. With no entry, no marketplace lists it. */
  declarations: PluginDeclaration[];
  /** The JSON of its entry and manifest for its first agent, joined, less the keys that place it and its skills. */
  definition: Record<string, unknown>;

  /** Sorted by name, nested skills included. */
  skills: Skill[];
  /** From each skill's `path` to where this plugin has it, which differs for an identical copy. */
  skillFolders: Record<LibraryPath, LibraryPath>;
  /** The files that its authors wrote in its folder, and that belong to no skill and no inner plugin, sorted by path. */
  files: PluginFile[];
  /** As for a skill: these, and all else that an install delivers there. */
  received: PluginFile[];
  unpublished?: number;
  hooks: PluginHook[];
  servers: PluginServer[];
  /** The keys of its entries and manifests whose effect is not known, each with the hash of its value. */
  unknownKeys: { key: string; location: LibraryPath; digest: string }[];
}

export function pluginsOf(skill: Skill, { plugins }: { plugins: Plugin[] }): Plugin[] {
  return plugins.filter(({ name, skillFolders }) => {
    return skill.plugins.includes(name) && Object.hasOwn(skillFolders, skill.path);
  });
}

/** `plugin:name`, as an agent invokes it, or the bare name of a skill that is in no plugin. */
export function qualifiedName({ name, plugins: [plugin] }: Pick<Skill, 'name' | 'plugins'>): string {
  return plugin === undefined ? name : `${plugin}:${name}`;
}

type Named = Pick<Skill, 'name' | 'plugins' | 'path' | 'vendored'>;

/** Returns a function that gives the shortest name that picks a skill out of `skills`: bare, `source:name`, `plugin:name`, or its path. */
export function uniqueNamer(skills: readonly Named[]): (skill: Named) => string {
  const spellingsOf = ({ name, plugins, vendored }: Named) => [
    name,
    ...new Set([vendored?.source.slug ?? [], plugins].flat().map((owner) => `${owner}:${name}`)),
  ];
  const holders = new Map<string, number>();
  for (const key of skills.flatMap(spellingsOf)) holders.set(key, (holders.get(key) ?? 0) + 1);
  return (skill) =>
    spellingsOf(skill).find((key) => (holders.get(key) ?? 0) <= 1) ??
    (skill.path.includes('/') ? skill.path : `./${skill.path}`);
}
