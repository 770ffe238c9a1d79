import type { FileSource } from '../../files/file-source.ts';
import { collectionsOf } from '../../library/collections.ts';
import { loadLibrary } from '../../library/load-library.ts';
import { bundledFiles } from '../../library/published/bundle.ts';
import { skillsNamedBy } from '../../library/published/named-skills.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import { sourcesOf, type Skill } from '../../model/skill.ts';
import { notices } from '../../validate/notices.ts';
import { limitExceeded } from '../../validate/rules/limit-exceeded.ts';
import { fileUnreadable } from '../../validate/rules/file-unreadable.ts';
import { upstreamMismatch } from '../../validate/rules/upstream-mismatch.ts';
import { readSkillFiles } from '../fetch/read-skill-files.ts';
import { indentedList } from '../store/local-edits.ts';
import type { Offer, OfferedSkill } from './offer.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import { sourceLibrary } from '../fetch/source-library.ts';
import { subtrees } from '../fetch/tree-snapshot.ts';
import { unreadParts } from './unread-parts.ts';

/** The merged and published library in a commit, an archive or a folder, or its skills under `path`. */
export async function libraryOffer(tree: FileSource, pin: string, path?: string): Promise<Offer> {
  const isLibrary =
    path !== undefined &&
    path !== '.' &&
    [CONFIG_FILE, MANIFEST_FILE].some((name) => tree.files.has(`${path}/${name}`));
  if (isLibrary) return libraryOffer(subtrees(tree, [path])(path), pin);
  const whole = await (path === undefined ? loadLibrary(tree, { lazy: true }) : sourceLibrary(tree, path));
  const library = publishedLibrary(whole);
  const skills = library.skills.filter((skill) => isWithin(path ?? '.', skill.path));
  if (path !== undefined && skills.length === 0)
    throw new SkillsiteError(
      `${tree.label} publishes no skills under ${path}.`,
      'Check the folder, and the branch or tag.',
    );
  const unread = whole.facts.filter(({ kind }) => kind === 'over-limit' || kind === 'read-failed');

  async function read(skill: Skill) {
    const [fault] = notices(
      unread.filter(({ location }) => isWithin(skill.path, location)),
      [limitExceeded, fileUnreadable],
    );
    if (fault) {
      throw new SkillsiteError(
        `"${skill.name}" is refused: ${fault.message}`,
        'Leave that skill out, or ask its owner to fix it.',
      );
    }
    const files = new Map(bundledFiles(skill).map((file) => [file.path, file]));
    const skipped = tree.skipped.filter(({ path }) => isWithin(skill.path, path) && !library.isHidden(path));
    const readFile = (path: string) => library.read(files.get(path)?.location ?? path);
    return readSkillFiles({ ...tree, files, skipped, read: readFile }, `"${skill.name}"`);
  }

  const offered = new Map<Skill, OfferedSkill>();
  const offersOf = (skills: Skill[]) => skills.flatMap((skill) => offered.get(skill) ?? []);
  for (const skill of skills) {
    const { name, plugins } = skill;
    offered.set(skill, {
      name,
      plugins,
      sources: sourcesOf(skill).map(({ slug }) => slug),
      from: skill.path,
      links: () => offersOf(skillsNamedBy(skill)),
      read: () => read(skill),
    });
  }
  return {
    pin,
    skills: [...offered.values()],
    collections: new Map(collectionsOf(library).map(({ name, skills }) => [name, offersOf(skills)])),
    retired: library.retired,
    warnings: warningsOf(
      whole,
      library.leftOut().keys.filter((location) => isWithin(path ?? '.', location)),
    ).concat(await unreadParts(tree, whole, path)),
  };
}

function warningsOf({ facts, upstream, retiredFileFault }: Library, withKeys: string[]): string[] {
  const absent = upstream
    .filter(({ name }) => facts.some((fact) => fact.kind === 'not-vendored' && fact.source === name))
    .map(
      ({ origin, skills }) =>
        `It pins skills from ${origin} but holds no copy of them, so they are left out${skills.length > 0 ? `: ${skills.join(', ')}` : ''}.\n  Install them from there, or ask its owner to run \`skillsite vendor sync\` and commit the result.`,
    );
  const mismatches = notices(facts, [upstreamMismatch]).map(({ message }) => message);
  return [
    ...absent,
    ...(withKeys.length > 0
      ? [
          `These files hold real-looking keys, so they are left out, with the skill where it is a SKILL.md:${indentedList(withKeys)}`,
        ]
      : []),
    ...(mismatches.length > 0
      ? [`What it has vendored does not match its pins:${indentedList(mismatches)}`]
      : []),
    ...(retiredFileFault ? [`Its renames may be missed. ${retiredFileFault}`] : []),
  ];
}
