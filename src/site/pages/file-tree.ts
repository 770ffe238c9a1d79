import type { SkillFile } from '../../model/skill.ts';

export interface Folder {
  /** Within the skill; empty for its top. */
  path: string;
  folders: Map<string, Folder>;
  files: SkillFile[];
  /** At any depth. */
  fileCount: number;
}

export function fileTree(files: SkillFile[]): Folder {
  const emptyFolder = (path: string): Folder => ({ path, folders: new Map(), files: [], fileCount: 0 });
  const top = emptyFolder('');
  for (const file of files) {
    let folder = top;
    for (const name of file.path.split('/').slice(0, -1)) {
      const inner = folder.folders.get(name) ?? emptyFolder(folder.path ? `${folder.path}/${name}` : name);
      folder.folders.set(name, inner);
      folder = inner;
      folder.fileCount++;
    }
    if (file.path === 'SKILL.md') folder.files.unshift(file);
    else folder.files.push(file);
  }
  return top;
}
