// What `scripts/compile.js` made of theme/ and browser/. A build only runs it, so it starts no bundler.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from './pages/page.ts';
import type { Site } from './site.ts';

export interface ThemeManifest {
  /** Changes whenever any of the package's code does. */
  fingerprint: string;
  /** File names under browser/, by the name of their source. */
  entries: Record<'early' | 'main' | 'reload' | 'style', string>;
  /** The scripts that a built site needs: two of the entries, and what they load. */
  scripts: string[];
}

export interface Theme {
  renderPage(site: Site, page: Page): Promise<string>;
}

const require = createRequire(import.meta.url);

export const themeManifest = () => require('./manifest.json') as ThemeManifest;

export const readBrowserFile = (name: string) =>
  readFileSync(new URL(`./browser/${name}`, import.meta.url), 'utf8');

export const loadTheme = () => import(new URL('./theme/entry.mjs', import.meta.url).href) as Promise<Theme>;

/** An install may pair the same code with newer dependencies, so those that shape a cached result count too. */
export function codeFingerprint(): string {
  const versions = ['highlight.js', 'pagefind', 'satteri', 'yaml'].map((name) => {
    const folder = require.resolve.paths(name)?.find((path) => existsSync(join(path, name)));
    return readFileSync(join(folder ?? '', name, 'package.json'), 'utf8');
  });
  return [themeManifest().fingerprint, process.version, ...versions].join('\n');
}
