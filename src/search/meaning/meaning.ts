import { openCache } from '../../cache/open-cache.ts';
import type { Library } from '../../model/library.ts';
import type { Skill } from '../../model/skill.ts';
import type { Closeness } from '../ranker.ts';

/** Prepares a search by meaning among some skills. */
export type Meaning = (skills: readonly Skill[]) => Promise<Closeness>;

/** Undefined unless the config of the library in `folder` chooses a model. Nothing is loaded until it is called. */
export function meaningFor({ config }: Library, folder = '.'): Meaning | undefined {
  const name = config.search?.model;
  if (name === undefined) return undefined;
  return async (skills) => {
    const { closenessOf, openModel } = await import('./search-model.ts');
    const cache = openCache(folder);
    const closeness = await closenessOf(skills, await openModel(name, folder), cache);
    // A server may be killed, and so never save them itself.
    cache.save();
    return closeness;
  };
}
