import { dirname, join, parse, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ViteUserConfig } from 'astro';

export type VitePlugin = Extract<NonNullable<ViteUserConfig['plugins']>[number], { name: string }>;

/** The sources, which the package ships beside dist/. */
export const THEME_FOLDER = fileURLToPath(new URL('../../src/theme/', import.meta.url));

const withSlashes = (path: string) => path.replaceAll(sep, '/');

/** Gives the theme a project's component wherever it imports a part. The project itself still gets the default. */
export function themePlugin(replacements: Map<string, string>, root: string): VitePlugin {
  return {
    name: 'skillsite:theme',
    enforce: 'pre',
    resolveId: {
      filter: { id: /\.astro$/ },
      async handler(source, importer = '') {
        if (!source.startsWith('.') || !importer.startsWith(withSlashes(THEME_FOLDER))) return undefined;
        const { dir, name } = parse(resolve(dirname(importer), source));
        const replacement = dir === join(THEME_FOLDER, 'components') && replacements.get(name);
        if (!replacement) return undefined;
        const found = await this.resolve(withSlashes(replacement), join(root, 'package.json'));
        return found ?? this.error(`The component for ${name}, ${replacement}, was not found.`);
      },
    },
  };
}
