import { posix } from 'node:path';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { formatBytes } from '../model/text.ts';
import { sha256 } from '../model/hashes.ts';
import { accentStyle, DEFAULT_ACCENT, inkOn } from './accent.ts';
import type { Addresses } from '../publish/addresses.ts';
import { dataUrl, imageTypeOf } from './media-types.ts';
import { publicAddress } from './public-files.ts';
import { readBrowserFile, themeManifest } from './theme-files.ts';

/** An SVG logo is repeated in every page, since as a file of its own it could run scripts. */
const EMBEDDED_LOGO_BYTES = 16 * 1024;

export interface Assets {
  /** By address. */
  files: Map<string, Uint8Array | string>;
  style: string;
  /** The library's own stylesheets, which come after ours. */
  customStyles: string[];
  /** Sets the theme before the first paint. */
  earlyScript: string;
  script: string;
  logo: string;
  logoDark?: string;
}

export async function assetsOf(library: PublishedLibrary, addresses: Addresses): Promise<Assets> {
  const { entries, scripts } = themeManifest();
  const files: Assets['files'] = new Map();
  function add(name: string, content: Uint8Array | string): string {
    files.set(`assets/${name}`, content);
    return addresses.href(`assets/${name}`);
  }
  function addHashed(stem: string, extension: string, content: Uint8Array | string): string {
    return add(`${stem}-${sha256(content).slice(0, 8)}${extension}`, content);
  }
  const addScript = (name: string) => add(name, readBrowserFile(name));

  async function logo(key: 'logo' | 'logoDark', path: string): Promise<string> {
    const location = locationOf(path);
    const type = imageTypeOf(location);
    if (!type || !library.locations.has(location)) {
      const message = `The logo "${location}" is not an image in the library.`;
      throw new SkillsiteError(
        message,
        `Set "${key}" in ${CONFIG_FILE} to a PNG, JPEG, WebP, GIF or SVG that git does not ignore.`,
      );
    }
    const address = publicAddress(location);
    if (address) return addresses.href(address);
    const bytes = await library.read(location);
    if (type !== 'image/svg+xml') return addHashed('logo', posix.extname(location), bytes);
    if (bytes.length <= EMBEDDED_LOGO_BYTES) return dataUrl(type, bytes);
    const message = `The logo "${location}" is an SVG of more than ${formatBytes(EMBEDDED_LOGO_BYTES)}.`;
    throw new SkillsiteError(message, 'Move it into public/, or use a PNG.');
  }

  async function customStyle(path: string): Promise<string> {
    const location = locationOf(path);
    if (/\.css$/i.test(location) && library.locations.has(location)) {
      return addHashed('custom', '.css', await library.read(location));
    }
    throw new SkillsiteError(
      `The stylesheet "${location}" is not a .css file in the library.`,
      `List under "customCss" in ${CONFIG_FILE} only files that git does not ignore.`,
    );
  }

  scripts.forEach(addScript);
  const { config } = library;
  const accent = config.accent ?? DEFAULT_ACCENT;
  return {
    files,
    style: addHashed('style', '.css', readBrowserFile(entries.style) + accentStyle(accent)),
    customStyles: await Promise.all((config.customCss ?? []).map(customStyle)),
    earlyScript: addScript(entries.early),
    script: addScript(entries.main),
    logo: config.logo ? await logo('logo', config.logo) : defaultLogo(accent),
    logoDark: config.logoDark && (await logo('logoDark', config.logoDark)),
  };
}

const locationOf = (path: string) => posix.normalize(path.replaceAll('\\', '/'));

function defaultLogo(accent: string): string {
  const sheets = `<path d='M8 12l8-4 8 4-8 4zM8 16.5l8 4 8-4M8 21l8 4 8-4' fill='none' stroke='${inkOn(accent)}' stroke-width='2' stroke-linejoin='round' stroke-linecap='round'/>`;
  const svg = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><rect width='32' height='32' rx='8' fill='${accent}'/>${sheets}</svg>`;
  return dataUrl('image/svg+xml', Buffer.from(svg));
}
