import { memorySource } from '../../src/files/memory-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { notices } from '../../src/validate/notices.ts';
import { rules } from '../../src/validate/rule-list.ts';

/** Loads `{ path: text | bytes }` from memory. */
export function load(files, config) {
  const all = { ...files, ...(config && { 'skillsite.config.json': JSON.stringify(config) }) };
  const entries = Object.entries(all).map(([path, text]) => [
    path,
    { bytes: Buffer.from(text), executable: false },
  ]);
  return loadLibrary(memorySource('library', new Map(entries)));
}

/** The skill in `skills/a` whose SKILL.md is `text`. */
export const loadOne = async (text, config) => (await load({ 'skills/a/SKILL.md': text }, config)).skills[0];

export const namesIn = (library) => library.skills.map(({ name }) => name);
export const pathsIn = (skill) => skill.files.map(({ path }) => path);
export const noticesIn = (library) =>
  notices(library.facts, rules).map(({ rule, file }) => `${rule} ${file}`);
