import { loadLibrary as loadFromSource } from './library/load-library.ts';
import { withGuideFacts } from './site/guides/guide-facts.ts';
import { withWords, type WordedLibrary } from './validate/worded-library.ts';

export { skillsite, skillsite as default, type SkillsiteOptions } from './astro/integration.ts';
export { validate, type ValidateOptions } from './validate/validate.ts';
export type { Diagnostic } from './model/diagnostic.ts';
export type { WordedLibrary as Library, WordedSkill as Skill } from './validate/worded-library.ts';

/** Reads the library in a folder and merges its base layer. Runs none of its code and uses no network. */
export async function loadLibrary(folder = '.'): Promise<WordedLibrary> {
  return withWords(await withGuideFacts(await loadFromSource(folder)));
}
