import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

/**
 * The files that `text` imports by a relative path: for types, for values or on demand.
 * @param {string} file
 * @param {string} text
 */
export function importsIn(file, text) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({ target: resolve(dirname(file), fileName), offset: pos }));
}

const known = new Map();

/**
 * An editor keeps ESLint running, so a file is read again once it has changed.
 * @param {string} file
 * @returns {ReturnType<typeof importsIn>}
 */
function importsOnDisk(file) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [];
  if (known.get(file)?.time !== stats.mtimeMs)
    known.set(file, { time: stats.mtimeMs, imports: importsIn(file, readFileSync(file, 'utf8')) });
  return known.get(file).imports;
}

/**
 * The shortest chain of imports from `start` to `goal`, with both, if there is one.
 * @param {string} start
 * @param {string} goal
 */
export function chainOfImports(start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const { target } of importsOnDisk(file))
      if (!chains.has(target)) chains.set(target, [...chain, target]);
  }
  return undefined;
}
