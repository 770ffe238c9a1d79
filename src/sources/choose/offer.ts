import type { Retirement } from '../../model/retired.ts';
import type { SkillFiles } from '../fetch/read-skill-files.ts';

export interface OfferedSkill {
  /** Also the name of its installed folder. Two skills may share it. */
  name: string;
  plugins: string[];
  /** The sources that the library vendored it from. */
  sources?: string[];
  /** Its folder in a source that has folders. */
  from?: string;
  /** The skills that it links to or names. Undefined where the source does not say. */
  links?(): OfferedSkill[];
  read(): Promise<SkillFiles>;
}

/** A library as it publishes itself at one pin, whether it was read from its files or from its site. */
export interface Offer {
  pin: string;
  skills: OfferedSkill[];
  collections: Map<string, OfferedSkill[]>;
  retired: Retirement[];
  /** What the library means to publish, but does not hold as it should. */
  warnings: string[];
}
