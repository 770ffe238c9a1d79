import { collectionsOf } from '../library/collections.ts';
import type { Skill } from '../model/skill.ts';
import * as paths from './addresses.ts';
import { bundledFiles } from '../library/published/bundle.ts';
import { catalogOf } from './catalog.ts';
import { discoveryIndex, indexName, legacyIndex, legacyObstacle } from './discovery-index.ts';
import { bytesAt } from './file-content.ts';
import { isInstallable, linkedSkills } from './installable.ts';
import { libraryIndex } from './library-index.ts';
import { llmsText } from './llms-text.ts';
import { packSkill } from './packed-skill.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { ready } from './recipe.ts';
import { jsonFile, type Route, type RouteKind } from './route.ts';

interface Context {
  library: PublishedLibrary;
  addresses: paths.Addresses;
}

/** The files that are for agents and installers rather than browsers. */
export const agentRoutes = {
  // A skill's zips and its index come together, so that they share one compression.
  ofSkill({ library }, skill) {
    const copy = (path: string, location: string): Route => ({
      path,
      plan: () => bytesAt(library, location),
    });
    const files = bundledFiles(skill);
    const routes = files.flatMap((file) => {
      const path = paths.rawPath(skill, file);
      return path ? [copy(path, file.location)] : [];
    });
    const { zip, artifact } = packSkill(library, skill);
    routes.push({ path: paths.zipPath(skill), plan: () => zip });
    if (!isInstallable(skill)) return routes;

    if (artifact.type === 'archive') routes.push({ path: artifact.path, plan: () => artifact.bytes });
    routes.push(indexRoute(library, paths.skillAddress(skill), [skill]));
    const linked = linkedSkills(skill);
    if (linked.length > 0)
      routes.push(indexRoute(library, paths.withLinksAddress(skill), [skill, ...linked]));
    if (library.config.legacyIndex && isInLegacyIndex(skill)) {
      for (const file of files)
        routes.push(copy(paths.legacyPath(indexName(skill, library), file), file.location));
    }
    return routes;
  },

  ofSite({ library, addresses }) {
    const { skills } = library;
    const urlOf = (path: string) => addresses.absolute(path) ?? addresses.href(path);
    const routes: Route[] = [
      ...collectionsOf(library).map((each) =>
        indexRoute(library, paths.collectionAddress(each), each.skills),
      ),
      indexRoute(library, '', skills),
      { path: paths.LIBRARY_INDEX_PATH, plan: () => jsonFile(libraryIndex(library)) },
      { path: paths.LLMS_PATH, plan: () => ready(llmsText(library, urlOf)) },
      { path: paths.CATALOG_PATH, plan: () => jsonFile(catalogOf(library)) },
      // Without it, GitHub Pages runs Jekyll on a branch, which drops `.well-known` and converts Markdown.
      { path: '.nojekyll', plan: () => ready('') },
    ];
    if (library.config.legacyIndex) {
      const plan = () => jsonFile(legacyIndex(library, skills.filter(isInLegacyIndex)));
      routes.push({ path: paths.LEGACY_INDEX_PATH, plan });
    }
    return routes;
  },
} satisfies RouteKind<Context>;

const isInLegacyIndex = (skill: Skill) => isInstallable(skill) && legacyObstacle(skill) === undefined;

export function indexRoute(library: PublishedLibrary, address: string, skills: Skill[]): Route {
  const path = paths.indexPath(address);
  return { path, plan: () => jsonFile(discoveryIndex(path, library, skills)) };
}
