import { posix } from 'node:path';
import type { FileSource, SkippedEntry } from '../../files/file-source.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import type { Notice } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import type { Skill } from '../../model/skill.ts';
import { formatCount, plural } from '../../model/text.ts';
import { isSkillFile } from './discovery.ts';

const SKIPPED: Record<SkippedEntry['reason'], Omit<Notice, 'file'>> = {
  'link-leads-out': {
    rule: 'symlink-outside',
    message: 'This symbolic link leads out of the library, so it is neither read nor published.',
    hint: 'Copy its target into the library, or remove the link.',
  },
  'link-broken': {
    rule: 'symlink-broken',
    message: 'This symbolic link leads to nothing that the library holds.',
    hint: 'Point it at a file that git does not ignore, or remove it.',
  },
  submodule: {
    rule: 'file-unreadable',
    message: 'This is a submodule, so its files are not in the commit.',
    hint: 'Commit the files themselves, or vendor them.',
  },
  'too-deep': {
    rule: 'limit-exceeded',
    message: `Folders nest more than ${limits.folderDepth} deep here, which is the limit.`,
    hint: 'Move these files nearer the top.',
  },
  'too-many-links': {
    rule: 'limit-exceeded',
    message: `Symbolic links add more than ${formatCount(limits.linkedFiles)} files to the library, which is the limit.`,
    hint: 'Remove the links to large folders.',
  },
  unreadable: {
    rule: 'file-unreadable',
    message: 'This cannot be read as a file or a folder.',
    hint: 'Check its permissions and name, or remove it.',
  },
};

export function skippedNotices(skipped: SkippedEntry[], skills: Skill[]): Notice[] {
  const byFolder = new Map(skills.map((skill) => [skill.path, skill]));
  return skipped.map(({ path, reason }) => {
    const skill = ancestorsOf(path).flatMap((folder) => byFolder.get(folder) ?? [])[0];
    return { ...SKIPPED[reason], file: path, skill };
  });
}

/**
 * Folders that hold no skill, directly under a root or under a folder named `skills` that has some.
 * In `locations`, a folder with nothing in it ends with a slash.
 */
export function emptyFolderNotices(locations: string[], root: string, skills: Skill[]): Notice[] {
  const skillPaths = new Set(skills.map((skill) => skill.path));
  const holdsSkill = new Set(skills.flatMap((skill) => ancestorsOf(skill.entry.location)));
  const isSkillsFolder = (folder: string) =>
    folder === root ? root !== '.' : posix.basename(folder) === 'skills' && holdsSkill.has(folder);
  const notices = new Map<string, Notice>();
  for (const location of locations) {
    const above = ancestorsOf(location);
    const folder = above.findLast(
      (folder) => !holdsSkill.has(folder) && folder !== root && isWithin(root, folder),
    );
    if (folder === undefined || notices.has(folder) || !isSkillsFolder(posix.dirname(folder))) continue;
    if (above.some((outer) => skillPaths.has(outer))) continue;
    notices.set(folder, {
      rule: 'folder-without-skill',
      file: location.replace(/\/$/, ''),
      message: `The folder ${folder} holds no skill.`,
      hint: `Add ${folder}/SKILL.md, or list the folder under "exclude" in ${CONFIG_FILE}.`,
    });
  }
  return [...notices.values()];
}

export function emptyRootNotice(root: string): Notice {
  return {
    rule: 'folder-without-skill',
    file: CONFIG_FILE,
    message: `"roots" lists ${root}, which holds no skill.`,
    hint: 'Check its spelling, or take it off the list.',
  };
}

export function outsideRootsNotices(
  outside: string[],
  roots: string[],
  source: FileSource,
  skills: Skill[],
): Notice[] {
  const realPathOf = (location: string) => source.files.get(location)?.realPath ?? location;
  const loaded = new Set(skills.flatMap((skill) => skill.files.map((file) => realPathOf(file.location))));
  const strays = outside.filter((location) => isSkillFile(location) && !loaded.has(realPathOf(location)));
  return strays.slice(0, 1).map((file) => ({
    rule: 'skill-outside-roots',
    file,
    message: `${plural(strays.length, 'skill lies', 'skills lie')} outside ${roots.join(', ')} and will not be read.`,
    hint: `List every folder of skills under "roots" in ${CONFIG_FILE}, or the unwanted ones under "exclude".`,
  }));
}
