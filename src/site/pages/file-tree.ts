import { posix } from 'node:path';
import { scriptsOf } from '../../model/scripts.ts';
import type { Skill } from '../../model/skill.ts';
import type { Addresses } from '../../publish/addresses.ts';

export interface Folder {
  name: string;
  /** Within the skill; empty for its top. */
  path: string;
  folders: Folder[];
  files: { name: string; href: string; size: number; isScript: boolean }[];
  /** At any depth. */
  fileCount: number;
}

export function fileTree(skill: Skill, addresses: Addresses): Folder {
  const scripts = new Set(scriptsOf(skill));
  return treeOf(
    skill.files.map((file) => ({
      path: file.path,
      size: file.size,
      href: file === skill.entry ? '#page.main' : addresses.file(skill, file),
      isScript: scripts.has(file),
    })),
  );
}

export function treeOf(files: { path: string; href: string; size: number; isScript: boolean }[]): Folder {
  const emptyFolder = (name: string, path: string): Folder => ({
    name,
    path,
    folders: [],
    files: [],
    fileCount: 0,
  });
  const top = emptyFolder('', '');
  const byPath = new Map<string, Folder>();
  for (const { path: place, ...file } of files) {
    let folder = top;
    for (const name of place.split('/').slice(0, -1)) {
      const path = folder.path ? `${folder.path}/${name}` : name;
      const inner = byPath.get(path) ?? emptyFolder(name, path);
      if (inner.fileCount++ === 0) folder.folders.push(inner);
      byPath.set(path, inner);
      folder = inner;
    }
    const row = { name: posix.basename(place), ...file };
    if (place === 'SKILL.md') folder.files.unshift(row);
    else folder.files.push(row);
  }
  return top;
}
