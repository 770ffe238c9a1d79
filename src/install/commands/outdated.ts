import { SkillsiteError } from '../../model/errors.ts';
import { readAddress, withoutCredentials } from '../../pins/credentials.ts';
import { eachSource, withScratchFetcher, type FetchOptions } from '../../sources/fetch/fetcher.ts';
import { movementOf, type Movement } from '../../sources/pin/movement.ts';
import type { Scope } from '../agents.ts';
import { INSTALL_FILE, type Choice } from '../files/choices.ts';
import { INSTALL_LOCK } from '../files/install-lock.ts';
import { commandFor, lockedFor, readProject, remediesOf, requireInstalled } from '../project.ts';
import { findChoices } from './request.ts';
import { latestOffer } from '../../sources/choose/open-offer.ts';

/** Asks each source, or only the typed one, whether it has moved since it was locked. One that cannot be asked gives its error. */
export async function outdated(
  scope: Scope,
  options: FetchOptions,
  typed?: string,
): Promise<((Movement & { choice: Choice }) | SkillsiteError)[]> {
  const project = await readProject(scope);
  requireInstalled(project);
  const named = typed === undefined ? project.choices : findChoices(project, typed);
  if (typed !== undefined && named.length === 0)
    throw new SkillsiteError(
      `${INSTALL_FILE} has no source "${withoutCredentials(typed)}".`,
      'Leave it out to ask every source.',
    );

  return withScratchFetcher({ ...options, root: scope.root, remedies: remediesOf(scope) }, (fetcher) =>
    eachSource(named, async (choice) => {
      const locked = lockedFor(project, choice);
      if (!locked)
        throw new SkillsiteError(
          `${INSTALL_LOCK} has nothing from ${choice.source} to compare.`,
          `Run \`${commandFor(scope)}\` first.`,
        );
      const { kind, pin } = locked;
      const address = typed !== undefined && withoutCredentials(typed) !== typed ? typed : choice.source;
      if (kind !== 'url')
        return {
          choice,
          ...(await movementOf(fetcher, { ...readAddress(address), kind, pin, track: choice.ref })),
        };
      // A site is pinned by the index of its whole library.
      const latest = (await latestOffer(fetcher, address, { kind })).pin;
      return { choice, pin, latest, moved: latest !== pin, newerTags: null };
    }),
  );
}
