import { ancestorsOf, isWithin, type FileSource, type SkippedEntry } from '../files/file-source.ts';
import { CONFIG_FILE } from '../model/config.ts';
import type { Notice } from '../model/library.ts';
import { limits } from '../model/limits.ts';
import type { Skill } from '../model/skill.ts';
import { plural } from '../model/text.ts';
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

/** Folders directly under a skills folder that hold files but no skill. */
export function emptyFolderNotices(locations: string[], root: string, skills: Skill[]): Notice[] {
  const folderOf = (path: string) => ancestorsOf(path).find((_, index, all) => all[index + 1] === root);
  const withSkill = new Set(skills.map((skill) => folderOf(skill.entry.location)));
  if (root === '.' || skills.some((skill) => isWithin(skill.path, root))) return [];
  const firstFiles = new Map(locations.toReversed().map((location) => [folderOf(location), location]));
  return [...firstFiles].flatMap(([folder, file]) => {
    if (folder === undefined || withSkill.has(folder)) return [];
    const hint = `Add ${folder}/SKILL.md, or list the folder under "exclude" in ${CONFIG_FILE}.`;
    return [{ rule: 'folder-without-skill', file, message: `The folder ${folder} holds no skill.`, hint }];
  });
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
