import type { FileSource } from '../../files/file-source.ts';
import { findSkills, type FoundSkill } from '../../library/discover/find-skills.ts';
import { internalMarkOf } from '../../library/read/internal-mark.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { pluginsBySkill } from './source-plugins.ts';

export interface SourceSkill extends FoundSkill {
  /** False for one that comes only when it is named. A nested skill comes with its parent. */
  listed: boolean;
  internal: boolean;
}

/** Every skill under `path`, or else in the whole source, where those that `skillsite list` shows are listed. */
export async function skillsOfSource(source: FileSource, path: string | undefined): Promise<SourceSkill[]> {
  const files = [...source.files].filter(([location]) => !/(^|\/)node_modules\//.test(location));
  const tree = { ...source, files: new Map(files) };
  const found = await findSkills(tree, path);
  if (path !== undefined) return listing(found, () => true);

  const library = await configuredLibrary(tree);
  if (library) {
    const inRoots = await Promise.all(
      (library.config.roots ? library.roots : []).map((root) => findSkills(tree, root)),
    );
    const byLocation = new Map([...found, ...inRoots.flat()].map((skill) => [skill.location, skill]));
    const shown = new Set(library.skills.map((skill) => skill.path));
    return listing([...byLocation.values()], (location) => isOwn(location) && shown.has(location));
  }
  const isOneSkill = found.some(({ location }) => location === '.');
  const home = !isOneSkill && found.some(({ location }) => isWithin('skills', location)) ? 'skills' : '.';
  const named = await pluginsBySkill(tree);
  return listing(found, (location) => isOwn(location) && (isWithin(home, location) || named.has(location)));
}

/** A source's own base layer is not its to offer. */
const isOwn = (location: string) => !isWithin(UPSTREAM_FOLDER, location);

function listing(skills: FoundSkill[], isShown: (location: string) => boolean): SourceSkill[] {
  return skills.map((skill) => {
    const internal = internalMarkOf(skill.document) !== undefined;
    return { ...skill, internal, listed: !internal && skill.parent === undefined && isShown(skill.location) };
  });
}

/** A config that we cannot read, such as one for a later version, must not keep anyone from the skills. */
async function configuredLibrary(tree: FileSource): Promise<Library | undefined> {
  if (!tree.files.has(CONFIG_FILE)) return undefined;
  const { loadLibrary } = await import('../../library/load-library.ts');
  return loadLibrary(tree, { lazy: true }).catch((error: unknown) => {
    if (error instanceof SkillsiteError) return undefined;
    throw error;
  });
}
