import { escapeHtml } from '../../model/text.ts';
import type { RenderHooks } from './hooks.ts';

const WEB_ADDRESS = /^(https?:\/\/|mailto:|\/\/)/i;
const EMBEDDED_IMAGE = /^data:image\/(png|jpeg|gif|webp|avif);base64,/i;
const SIZE = /^\d{1,4}(%?$|(?=px$))/;

export function attribute(name: string, value: string | number | null | undefined): string {
  return value === undefined || value === null || value === ''
    ? ''
    : ` ${name}="${escapeHtml(String(value))}"`;
}

/** A link that leads nowhere, or to a scheme such as `javascript:`, keeps its words and loses its address. */
export function linkTags(
  url: string,
  title: string | null | undefined,
  hooks: RenderHooks,
): [string, string] {
  const isExternal = WEB_ADDRESS.test(url);
  const href = isExternal ? url : hooks.hrefFor('link', url);
  if (href === undefined) return [`<span class="unlinked"${attribute('title', title)}>`, '</span>'];
  return [
    `<a${attribute('href', href)}${attribute('title', title)}${isExternal ? ' rel="noreferrer"' : ''}>`,
    '</a>',
  ];
}

export interface ImageFacts {
  url: string;
  alt?: string | null;
  title?: string | null;
  width?: string;
  height?: string;
}

/** Pages make no outside requests, so an image from elsewhere becomes a link to it. */
export function imageTag(
  { url, alt, title, width, height }: ImageFacts,
  insideLink: boolean,
  hooks: RenderHooks,
): string {
  const label = alt?.trim() || url.slice(0, 200).replace(/^.*\//s, '') || 'Image';
  const source = EMBEDDED_IMAGE.test(url) ? url : hooks.imageFor(url);
  if (source !== undefined) {
    // Only one of the two, so that the image keeps its shape in a narrow column.
    const size =
      attribute('width', SIZE.exec(width ?? '')?.[0]) || attribute('height', SIZE.exec(height ?? '')?.[0]);
    return `<img${attribute('src', source)}${attribute('alt', label)}${attribute('title', title)}${size} loading="lazy">`;
  }
  const standIn = `<span class="image-stand-in">${escapeHtml(label)}</span>`;
  if (insideLink) return standIn;
  const href = hooks.hrefFor('image', url);
  return linkTags(url, title, { ...hooks, hrefFor: () => href }).join(standIn);
}
