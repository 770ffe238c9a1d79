import { collectionsOf } from '../library/collections.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { bundledFiles } from './bundle.ts';
import { catalogOf } from './catalog.ts';
import { discoveryIndex, legacyIndex, legacyObstacle } from './discovery-index.ts';
import { llmsText } from './llms-text.ts';
import { packSkill, type PackedSkill } from './packed-skill.ts';
import { publishedLibrary } from './published-library.ts';
import * as routes from './routes.ts';
import { installWarnings, type PublishWarning } from './warnings.ts';

export interface AgentFiles {
  /**
   * By path from the site's top. Nothing is read or compressed until its function is called.
   * Calling them in order, a few at a time, compresses each file once and keeps memory flat.
   */
  files: Map<string, () => Promise<Uint8Array | string>>;
  warnings: PublishWarning[];
}

export interface SiteAddress {
  /** Starts and ends with a slash. */
  base: string;
  site?: string;
}

const json = (document: unknown) => `${JSON.stringify(document, null, 2)}\n`;

/** Every file of the site that is for agents and installers rather than browsers. */
export function agentFiles(wholeLibrary: Library, { base, site }: SiteAddress): AgentFiles {
  const library = publishedLibrary(wholeLibrary);
  const files: AgentFiles['files'] = new Map();
  const installable = new Map<Skill, PackedSkill>();

  function addIndex(address: string, skills: Skill[]): void {
    const path = routes.indexPath(address);
    const packed = skills.flatMap((skill) => installable.get(skill) ?? []);
    files.set(path, async () => json(await discoveryIndex(path, packed)));
  }

  for (const skill of library.skills) {
    for (const file of bundledFiles(skill)) {
      const path = routes.rawPath(skill, file);
      if (path) files.set(path, () => library.read(file.location));
    }
    const packed = packSkill(library, skill);
    files.set(routes.zipPath(skill), packed.zip);
    if (!routes.isInstallable(skill)) continue;
    installable.set(skill, packed);
    files.set(packed.artifact.path, packed.artifact.bytes);
    addIndex(routes.skillAddress(skill), [skill]);
  }

  for (const skill of installable.keys()) {
    const linked = routes.linkedSkills(skill);
    if (linked.length > 0) addIndex(routes.withLinksAddress(skill), [skill, ...linked]);
  }
  for (const collection of collectionsOf(library)) {
    addIndex(routes.collectionAddress(collection), collection.skills);
  }
  addIndex('', library.skills);

  if (library.config.legacyIndex) {
    const skills = [...installable.keys()].filter((skill) => legacyObstacle(skill) === undefined);
    files.set(`${routes.LEGACY_FOLDER}index.json`, async () => json(legacyIndex(skills)));
    for (const skill of skills) {
      for (const { path, location } of bundledFiles(skill)) {
        files.set(`${routes.LEGACY_FOLDER}${skill.slug}/${path}`, () => library.read(location));
      }
    }
  }

  const top = site ? new URL(base, site).href : base;
  files.set(routes.LLMS_PATH, async () => llmsText(library, (path) => top + routes.encodePath(path)));
  files.set(routes.CATALOG_PATH, async () => json(catalogOf(library.skills)));
  // Without it, GitHub Pages runs Jekyll on a branch, which drops `.well-known` and converts Markdown.
  files.set('.nojekyll', async () => '');
  return { files, warnings: installWarnings(library) };
}
