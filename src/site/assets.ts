import { posix } from 'node:path';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { PublishedLibrary } from '../publish/published-library.ts';
import { formatBytes } from '../model/text.ts';
import { sha256 } from '../model/hashes.ts';
import { accentStyle, DEFAULT_ACCENT } from './accent.ts';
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
  /** Sets the theme before the first paint. */
  earlyScript: string;
  script: string;
  logo: string;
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

  async function logo(accent: string): Promise<string> {
    if (!library.config.logo) return dataUrl('image/svg+xml', Buffer.from(defaultLogo(accent)));
    const location = posix.normalize(library.config.logo.replaceAll('\\', '/'));
    const type = imageTypeOf(location);
    if (!type || !library.locations.has(location)) {
      const message = `The logo "${location}" is not an image in the library.`;
      throw new SkillsiteError(
        message,
        `Set "logo" in ${CONFIG_FILE} to a PNG, JPEG, WebP, GIF or SVG that git does not ignore.`,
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

  scripts.forEach(addScript);
  const accent = library.config.accent ?? DEFAULT_ACCENT;
  return {
    files,
    style: addHashed('style', '.css', readBrowserFile(entries.style) + accentStyle(accent)),
    earlyScript: addScript(entries.early),
    script: addScript(entries.main),
    logo: await logo(accent),
  };
}

function defaultLogo(accent: string): string {
  const sheets = `<path d='M8 12l8-4 8 4-8 4zM8 16.5l8 4 8-4M8 21l8 4 8-4' fill='none' stroke='#fff' stroke-width='2' stroke-linejoin='round' stroke-linecap='round'/>`;
  return `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><rect width='32' height='32' rx='8' fill='${accent}'/>${sheets}</svg>`;
}
