// What `scripts/compile.js` made of theme/. A build only runs it, so it starts no bundler.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export interface ThemeManifest {
  /** File names under browser/, by the name of their source. */
  entries: Record<'early' | 'main' | 'reload' | 'style', string>;
  /** The scripts that a built site needs: two of the entries, and what they load. */
  scripts: string[];
}

const require = createRequire(import.meta.url);

export const themeManifest = () => require('../theme/manifest.json') as ThemeManifest;

export const readBrowserFile = (name: string) =>
  readFileSync(new URL(`../theme/browser/${name}`, import.meta.url), 'utf8');
