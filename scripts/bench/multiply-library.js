import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { copyLibrary, filesAt, isMarkdown } from './library.js';

/**
 * Writes a library with `times` as many of its own skills. Each copy has new names, its skills name
 * only each other, and every Markdown file differs, so that a cache cannot skip it.
 * @param {{ library: string, skills: import('./library.js').ListedSkill[] }} original
 * @param {string} target
 * @param {number} times
 */
export function multiplyLibrary({ library, skills }, target, times) {
  const own = skills.filter(({ layer }) => layer === 'library');
  if (own.some(({ path }) => path === '.'))
    throw new Error('A library that is one skill cannot be multiplied.');
  const names = new Set(own.flatMap(({ name, path }) => [name, basename(path, '.md')]));
  const outermost = own.filter(({ path }) => !own.some((other) => path.startsWith(`${other.path}/`)));
  copyLibrary(library, target);

  for (let copy = 2; copy <= times; copy++) {
    // A word with an extension is a file's name, and files keep theirs.
    const rename = (/** @type {string} */ text) =>
      text.replace(/[\p{L}\p{N}_-]+(\.\w+)?/gu, (word) => (names.has(word) ? `${word}-x${copy}` : word));

    for (const { path } of outermost) {
      const skillCopy = join(target, path.replace(/(\.md)?$/, `-x${copy}$1`));
      for (const file of filesAt(join(library, path))) {
        const fileCopy = join(skillCopy, rename(relative(join(library, path), file)));
        const bytes = readFileSync(file);
        mkdirSync(dirname(fileCopy), { recursive: true });
        writeFileSync(fileCopy, isMarkdown(file) ? `${rename(bytes.toString())}\n\nCopy ${copy}.\n` : bytes);
      }
    }
  }
}
