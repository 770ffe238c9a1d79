import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, cpSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ name: string, path: string, layer: string }} ListedSkill */

export const skillsiteScript = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/**
 * @param {string} library
 * @returns {ListedSkill[]}
 */
export function listSkills(library) {
  const args = [skillsiteScript, 'list', '--library', library, '--format', 'json'];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 })).skills;
}

/** @param {string} folder */
function entriesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink())
    .map((entry) => ({ path: join(entry.parentPath, entry.name), isFile: entry.isFile() }));
}

/** @param {string} path a folder, or one file */
export function filesAt(path) {
  if (statSync(path).isFile()) return [path];
  return entriesUnder(path)
    .flatMap((entry) => (entry.isFile ? entry.path : []))
    .sort();
}

/** @param {string} path */
export const isMarkdown = (path) => /\.md$/i.test(path);

/**
 * Every Markdown file of the skills, once each, though a nested skill's files lie inside its parent too.
 * @param {string} library
 * @param {ListedSkill[]} skills
 */
export function markdownFiles(library, skills) {
  return [...new Set(skills.flatMap(({ path }) => filesAt(join(library, path))))].filter(isMarkdown);
}

/**
 * A copy that can be edited and removed, even of a read-only library.
 * @param {string} from
 * @param {string} to
 */
export function copyLibrary(from, to) {
  const filter = (/** @type {string} */ path) => !['node_modules', '_site'].includes(basename(path));
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter });
  for (const { path } of [{ path: to }, ...entriesUnder(to)]) chmodSync(path, statSync(path).mode | 0o200);
}

/**
 * The library's own skill whose SKILL.md is of middling size.
 * @param {string} library
 * @param {ListedSkill[]} skills
 */
export function typicalSkill(library, skills) {
  const sized = skills
    .filter(({ layer, path }) => layer === 'library' && !isMarkdown(path))
    .map(({ name, path }) => ({ name, file: join(library, path, 'SKILL.md') }))
    .map((skill) => ({ ...skill, size: statSync(skill.file, { throwIfNoEntry: false })?.size ?? 0 }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => a.size - b.size);
  const skill = sized[sized.length >> 1];
  if (!skill) throw new Error('This case edits a SKILL.md, and the library has none of its own.');
  return skill;
}

let edits = 0;

/**
 * Adds a paragraph that no build has seen, and gives a word to find it by.
 * @param {string} file
 */
export function edit(file) {
  const word = `benchmarkedit${++edits}x`;
  appendFileSync(file, `\n\nThis paragraph is ${word}.\n`);
  return word;
}

/** Makes the folder a repository if it is none, and commits all of it. @param {string} cwd */
export function commitAll(cwd) {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'commit.gpgSign=false'];
  for (const args of [
    ['init', '--quiet'],
    ['add', '--all'],
    ['commit', '--quiet', '--no-verify', '--message', 'Skills'],
  ])
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd });
}
