import { collectionsOf, type Collection } from '../../library/collections.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Plugin } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { slugDispenser } from '../../model/text.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { siteTitleOf } from '../site-identity.ts';
import { installableName } from './names.ts';

/** One plugin of the published marketplace: a plugin of the library, a collection, or with neither the whole library. */
export interface Offer {
  /** Unique, and one that Claude Code accepts. */
  name: string;
  description?: string;
  skills: Skill[];
  plugin?: Plugin;
  collection?: Collection;
}

export const offersOf = oncePer(listOffers);

function listOffers(library: PublishedLibrary): Offer[] {
  const { plugins, skills, config } = library;
  const offers: Offer[] = [
    ...plugins.map((plugin) => ({
      name: plugin.name,
      description: plugin.description,
      skills: plugin.skills,
      plugin,
    })),
    ...collectionsOf(library)
      .filter((collection) => collection.skills.length > 0)
      .map((collection) => ({
        name: collection.name,
        description: collection.description ?? collection.title,
        skills: collection.skills,
        collection,
      })),
  ];
  // A vendored plugin must not take away the one that holds the rest.
  const rest = skills.filter((skill) => skill.plugins.length === 0 || !skill.vendored);
  if (rest.length > 0 && offers.every(({ plugin }) => plugin?.remote ?? plugin?.vendored)) {
    const title = siteTitleOf(library);
    const isAll = rest.length === skills.length;
    const description = isAll
      ? (config.description ?? `Every skill of ${title}.`)
      : `The skills of ${title} that are in no other plugin.`;
    offers.push({ name: config.marketplace?.name ?? title, description, skills: rest });
  }
  // Those whose own name will do go first, so that no renamed one takes it.
  const unique = slugDispenser();
  const isRenamed = ({ name }: Offer) => Number(installableName(name) !== name);
  for (const offer of offers.toSorted((left, right) => isRenamed(left) - isRenamed(right)))
    offer.name = unique(installableName(offer.name));
  return offers;
}
