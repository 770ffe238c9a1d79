import { SkillsiteError } from '../../model/errors.ts';
import { readSkillFiles } from '../fetch/read-skill-files.ts';
import type { Snapshot } from '../fetch/snapshot.ts';
import type { Offer, OfferedSkill } from './offer.ts';

/** The skills of a discovery index, with their collections, plugins and links where skillsite built the site. */
export async function siteOffer(index: Snapshot): Promise<Offer> {
  const { contents, snapshot = index } = (await index.libraryIndex?.()) ?? {};
  const artifacts = new Map((await snapshot.skillsUnder(undefined)).map((skill) => [skill.name, skill]));
  const reader = (id: string) => async () => {
    const artifact = artifacts.get(id);
    if (artifact) return readSkillFiles(await artifact.open(), `"${id}"`);
    throw new SkillsiteError(`The site offers "${id}" in a form that is not known.`, 'Upgrade skillsite.');
  };

  const byId = new Map<string, OfferedSkill>();
  const offersOf = (ids: string[]) => ids.flatMap((id) => byId.get(id) ?? []);
  for (const { name, folder, plugins, sources, links } of contents?.skills ?? [])
    byId.set(name, { name: folder, plugins, sources, links: () => offersOf(links), read: reader(name) });
  if (!contents)
    for (const name of artifacts.keys()) byId.set(name, { name, plugins: [], read: reader(name) });
  return {
    pin: snapshot.pin,
    skills: [...byId.values()],
    collections: new Map(contents?.collections.map(({ name, skills }) => [name, offersOf(skills)])),
    retired: contents?.retired ?? [],
    warnings: [],
  };
}
