import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { librariesOf, locationIn } from '../library/discover/find-library.ts';
import { CONFIG_FILE } from '../model/config.ts';
import type { Library } from '../model/library.ts';
import { isWithin } from '../model/paths.ts';

/** The library that a folder lies in, as a path from that folder. */
export function libraryAround(folder: string): string {
  const [nearest = folder] = librariesOf([resolve(folder)]);
  const has = (name: string) => existsSync(join(nearest, name));
  // A skill that is not the top of anything lies beside the others.
  const isOneOfMany = has('SKILL.md') && !has('.git') && !has(CONFIG_FILE);
  return relative(folder, isOneOfMany ? dirname(nearest) : nearest) || '.';
}

/** The name of the plugin that has the current folder to itself, if there is one. */
export function pluginAround({ plugins }: Library, top: string): string | undefined {
  const here = locationIn(resolve(top), resolve('.'));
  const [plugin, another] = plugins.filter(({ root }) => root && root !== '.' && isWithin(root, here));
  return another ? undefined : plugin?.name;
}
