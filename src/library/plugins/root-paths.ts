import { posix } from 'node:path';
import { variablesFor } from '../../model/agents.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { Span } from '../../model/position.ts';

/** Claude Code's variable for the plugin's folder, and its counterparts in other agents. */
const VARIABLE = String.raw`\$(?:\{(?:${variablesFor('pluginFolder').join('|')})(?::-[^}\n]{0,80})?\}|CLAUDE_PLUGIN_ROOT\b)`;
const PATH_FROM_ROOT = new RegExp(
  String.raw`${VARIABLE}"?/((?:\$?\{[^{}\s]*\}|[^\s"'\x60\\;:,|&()\]#}])*)`,
  'g',
);

export const PLUGIN_ROOT_PREFIX = new RegExp(`^${VARIABLE}/`);

export interface RootPath extends Span {
  /** As written after the variable. */
  path: string;
  location: LibraryPath;
  /** It holds a wildcard or a placeholder, so `location` is only the folder before that. */
  isPattern: boolean;
}

/** Each path in `text` that starts at `${CLAUDE_PLUGIN_ROOT}`, in a plugin whose folder is `root`. */
export function rootPathsIn(text: string, root: LibraryPath): RootPath[] {
  return Array.from(text.matchAll(PATH_FROM_ROOT), ({ 0: whole, 1: written = '', index }) => {
    const variesAt = written.search(/[<{[*$?…]|\.{3}/);
    const path = written.replace(/(?<=\w)\.$/, '');
    const fixed = variesAt === -1 ? path : written.slice(0, written.lastIndexOf('/', variesAt) + 1);
    const location = posix.join(root, fixed, '.');
    return { path, location, isPattern: variesAt !== -1, start: index, end: index + whole.length };
  });
}
