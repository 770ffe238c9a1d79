import { decodeHTMLAttribute } from 'entities/decode';
import { sha256 } from '../../model/hashes.ts';
import { GUIDE_ASSETS_FOLDER } from '../../publish/addresses.ts';
import type { CompiledGuide } from './guide.ts';

/** Every tag is matched, so that `<script>` in the value of an attribute is passed over. */
const TAG = /<(script|style)\b((?:"[^"]*"|[^">])*)>(.*?)<\/\1>|<[a-z](?:"[^"]*"|[^">])*>/gs;
const ATTRIBUTE = / ([\w:-]+)="([^"]*)"/g;
const RUNS = /^(module|(text|application)\/javascript)$/;

/** The security policy forbids scripts and styles in a page, so those of a page that Astro made become files. */
export function withCodeOutside(page: string, base: string): CompiledGuide {
  const styles = new Set<string>();
  const assets: CompiledGuide['assets'] = [];
  const nameOf = (code: string) => sha256(code).slice(0, 10);
  function styled(written: string, name: string, value: string): string {
    if (name !== 'style') return written;
    // The id that matches nothing lets the rule outrank the theme's, as the attribute would.
    styles.add(`:is([data-style="${nameOf(value)}"], #style\\.) { ${decodeHTMLAttribute(value)} }`);
    return ` data-style="${nameOf(value)}"`;
  }
  function moved(tag: string, name?: string, attributes = '', code = ''): string {
    if (name === undefined) return tag.replace(ATTRIBUTE, styled);
    if (name === 'style') return (styles.add(code), '');
    if (!code.trim() || !RUNS.test(/ type="([^"]*)"/.exec(attributes)?.[1] ?? 'module')) return tag;
    const path = `${GUIDE_ASSETS_FOLDER}${nameOf(code)}.js`;
    assets.push([path, Buffer.from(code)]);
    return `<script${attributes} src="${base}${path}"></script>`;
  }
  const [, head = '', body = ''] = /<head>(.*?)<\/head>\s*<body[^>]*>(.*)<\/body>/s.exec(page) ?? [];
  const scripts = head.replace(TAG, moved).match(/<script\b.*?<\/script>/gs) ?? [];
  const html = body.replace(TAG, moved) + scripts.join('');
  return { html, css: [...styles].join('\n'), assets };
}
