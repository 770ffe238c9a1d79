import type { Config } from './config.ts';
import type { Position } from './position.ts';
import type { Skill, UpstreamSource } from './skill.ts';

/** Something amiss that only reading the files can show. The rule of the same id reports it. */
export interface Notice extends Partial<Position> {
  rule: string;
  file: string;
  message: string;
  hint: string;
  skill?: Skill;
}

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
  notices: Notice[];
  /** The location of every file that is not ignored, in a skill or not. */
  locations: ReadonlySet<string>;
  read(location: string): Promise<Uint8Array>;
}
