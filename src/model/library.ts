import type { Config } from './config.ts';
import type { Fact } from './facts.ts';
import type { Skill, UpstreamSource } from './skill.ts';

export interface Library {
  /** The name of the library's folder. */
  name: string;
  config: Config;
  hasConfigFile: boolean;
  /** The folders that were searched for the library's own skills; `.` is the top. */
  roots: string[];
  /** Both layers merged, sorted by name. Overridden skills hang from their winner. */
  skills: Skill[];
  upstream: UpstreamSource[];
  facts: Fact[];
  /** The location of every file that is not ignored, in a skill or not. */
  locations: ReadonlySet<string>;
  read(location: string): Promise<Uint8Array>;
}
