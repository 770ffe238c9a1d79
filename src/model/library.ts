import type { Config } from './config.ts';
import type { Fact } from './facts.ts';
import type { LibraryPath } from './paths.ts';
import type { Retirement } from './retired.ts';
import type { Marketplace, Plugin, PluginFile } from './plugin.ts';
import type { MarkdownFile, Skill, UpstreamSource } from './skill.ts';

export const GROUPINGS_FILE = 'skills.sh.json';

/** A skill that is excluded, overridden, installed or outside the roots. An install from the repository delivers it all the same. */
export interface UnlistedSkill {
  path: LibraryPath;
  received: Omit<PluginFile, 'kind'>[];
}

export interface Library {
  /** The name of the library's folder. */
  name: string;
  config: Config;
  hasConfigFile: boolean;
  /** The folders that were searched for the library's own skills; `.` is the top. */
  roots: LibraryPath[];
  /** Both layers merged, sorted by name. Overridden skills hang from their winner. */
  skills: Skill[];
  /** Those that the marketplaces list, in their order, then those that only have a manifest. */
  plugins: Plugin[];
  /** They are only inspected, approved and compared. */
  unlisted: UnlistedSkill[];
  /** One for each agent that the library has a marketplace for, Claude's first. */
  marketplaces: Marketplace[];
  upstream: UpstreamSource[];
  /** Old names, from the config and `retired.json`, sorted. `followRetired` says what became of one. */
  retired: Retirement[];
  /** Why `retired.json` could not be read, in the JSON reader's words. */
  retiredFileFault?: string;
  /** The groups of `skills.sh.json`, with their skills by name, and why that file could not be read. */
  groupings: { title: string; description?: string; skills: string[] }[];
  groupingsFault?: string;
  /** The bytes of `skillsite.approvals.json`. Only the gate parses them, so a broken file stops no other command. */
  approvalsFile?: Uint8Array;
  /** The README at the top, read only when the config asks for its list of skills to be checked. */
  readme?: MarkdownFile;
  /** The Markdown and MDX files in `guides/`, private or not. `guidesOf` gives those of a site. */
  guides: MarkdownFile[];
  facts: Fact[];
  /** The location of every file that is not ignored, in a skill or not. */
  locations: ReadonlySet<LibraryPath>;
  /** Where a file's bytes really lie: its own location, unless a symbolic link leads to it. */
  realPathOf(location: LibraryPath): LibraryPath;
  /** Gives the small result that a skill's pass, memory or the cache has for this kind and these inputs, or else computes it. */
  remember<Result>(key: [kind: string, ...inputs: string[]], compute: () => Result): Result;
  read(location: LibraryPath): Promise<Uint8Array>;
}
