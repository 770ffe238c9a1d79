import { loadLibrary as load } from './library/load-library.ts';
import type { Library } from './model/library.ts';

export { skillsite, skillsite as default, type SkillsiteOptions } from './astro/integration.ts';
export { validate, type ValidateOptions } from './validate/validate.ts';
export type { Diagnostic } from './model/diagnostic.ts';
export type { Skill } from './model/skill.ts';
export type { Library };

/** Reads the library in a folder and merges its base layer. Runs none of its code and uses no network. */
export const loadLibrary: (folder?: string) => Promise<Library> = load;
