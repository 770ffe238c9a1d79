// A document is rendered before the site around it is known, so each link within the library is left open.
import type { Reference } from '../../model/document.ts';
import { escapeHtml } from '../../model/text.ts';
import { schemeOf } from './pictures.ts';

const WEB_ADDRESS = /^(https?:\/\/|mailto:|\/\/)/i;
const EMBEDDED_IMAGE = /^data:image\/(png|jpeg|gif|webp|avif);base64,/i;
const SIZE = /^\d{1,4}(%?$|(?=px$))/;
/** No text holds a NUL once it is escaped. */
const STAND_IN = /\0(\d+)\0/g;

/** All that a document's HTML takes from the site around it. */
export interface Destinations {
  /** By a reference's kind and value, with a space between. */
  hrefs: Map<string, string>;
  /** The address of each image that the site itself serves. */
  images: Map<string, string>;
}

export interface ImageFacts {
  url: string;
  alt?: string | null;
  title?: string | null;
  width?: string;
  height?: string;
  /** The one theme in which it shows. */
  scheme?: string;
}

export type OpenLink =
  | { part: 'opening'; url: string; attributes: string }
  | { part: 'closing'; url: string }
  | { part: 'image'; image: ImageFacts; insideLink: boolean }
  /** Words that become a link only if they name a skill or a file. `otherwise` is shown where they do not. */
  | { part: 'name'; kind: Reference['kind']; value: string; label: string; otherwise?: string };

export function attribute(name: string, value: string | number | null | undefined): string {
  return value === undefined || value === null || value === ''
    ? ''
    : ` ${name}="${escapeHtml(String(value))}"`;
}

export function anchorLink(id: string): string {
  return `<a class="anchor"${attribute('href', `#${encodeURIComponent(id)}`)} aria-label="Link to this section"></a>`;
}

/** Returns a function that adds a link to `links`, and gives what stands in for it. */
export const linkOpener = (links: OpenLink[]) => (link: OpenLink) => `\0${links.push(link) - 1}\0`;

/** Returns a function that puts each of the `links` in place of its stand-in. */
export function closeLinks(links: OpenLink[], destinations: Destinations): (html: string) => string {
  const closed: string[] = [];
  const close = (html: string) => html.replace(STAND_IN, (_, at: string) => closed[Number(at)] ?? '');
  // A link may hold earlier ones.
  for (const link of links) closed.push(close(htmlOf(link, destinations)));
  return close;
}

function htmlOf(link: OpenLink, destinations: Destinations): string {
  const { hrefs } = destinations;
  if (link.part === 'image') {
    const { url, scheme = schemeOf(url) } = link.image;
    const image = imageTag(link.image, link.insideLink, destinations);
    return scheme === 'light' || scheme === 'dark' ? `<span class="in-${scheme}">${image}</span>` : image;
  }
  if (link.part === 'name') {
    const href = hrefs.get(`${link.kind} ${link.value}`);
    return href === undefined
      ? (link.otherwise ?? link.label)
      : `<a${attribute('href', href)}>${link.label}</a>`;
  }
  const href = hrefs.get(`link ${link.url}`);
  return link.part === 'opening' ? tagsOf(link.url, href, link.attributes)[0] : tagsOf(link.url, href, '')[1];
}

/** The opening and closing tags of a link. `attributes` are HTML. */
export function linkTags(
  url: string,
  attributes: string,
  leaveOpen: (link: OpenLink) => string,
): [string, string] {
  if (WEB_ADDRESS.test(url)) return tagsOf(url, undefined, attributes);
  return [leaveOpen({ part: 'opening', url, attributes }), leaveOpen({ part: 'closing', url })];
}

/** A link that leads nowhere, or to a scheme such as `javascript:`, keeps its words and loses its address. */
function tagsOf(url: string, href: string | undefined, attributes: string): [string, string] {
  if (WEB_ADDRESS.test(url)) return [`<a${attribute('href', url)}${attributes} rel="noreferrer">`, '</a>'];
  if (href === undefined) return [`<span class="unlinked"${attributes}>`, '</span>'];
  return [`<a${attribute('href', href)}${attributes}>`, '</a>'];
}

/** Pages make no outside requests, so an image from elsewhere becomes a link to it. */
function imageTag(
  { url, alt, title, width, height }: ImageFacts,
  insideLink: boolean,
  { hrefs, images }: Destinations,
): string {
  const label = alt?.trim() || url.slice(0, 200).replace(/^.*\//s, '') || 'Image';
  const source = EMBEDDED_IMAGE.test(url) ? url : images.get(url);
  if (source !== undefined) {
    // Only one of the two, so that the image keeps its shape in a narrow column.
    const size =
      attribute('width', SIZE.exec(width ?? '')?.[0]) || attribute('height', SIZE.exec(height ?? '')?.[0]);
    return `<img${attribute('src', source)}${attribute('alt', label)}${attribute('title', title)}${size} loading="lazy">`;
  }
  const standIn = `<span class="image-stand-in">${escapeHtml(label)}</span>`;
  return insideLink
    ? standIn
    : tagsOf(url, hrefs.get(`image ${url}`), attribute('title', title)).join(standIn);
}
