import type { HtmlToken } from './tokens.ts';

type Part = string | HtmlToken;

/** The first address of a `<source>` in a `<picture>`. */
export const sourceOf = ({ attributes }: HtmlToken) => attributes.get('srcset')?.trim().split(/,?\s/)[0];

/** The theme that an image is for, as GitHub and MkDocs mark it at the end of its address. */
export const schemeOf = (url: string) => /#(?:gh-|only-)(light|dark)(?:-mode-only)?$/.exec(url)?.[1];

/**
 * Turns each `<picture>` into an image for each theme. A browser would choose by the system's theme, and
 * ignore the page's own switch. A source for any other purpose gives way to the `<img>`.
 */
export function withThemedImages(parts: Part[]): Part[] {
  if (!parts.some((part) => typeof part !== 'string' && part.name === 'picture')) return parts;
  let sources: Map<string | undefined, string | undefined> | undefined;
  return parts.flatMap((part): Part[] => {
    if (typeof part === 'string') return [part];
    if (part.name === 'picture') sources = part.kind === 'open' ? new Map() : undefined;
    if (sources && part.name === 'source' && sourceOf(part)) {
      sources.set(
        /prefers-color-scheme:\s*(light|dark)/.exec(part.attributes.get('media') ?? '')?.[1],
        sourceOf(part),
      );
      return [];
    }
    if (part.name !== 'img' || !(sources?.has('dark') || sources?.has('light'))) return [part];
    return ['light', 'dark'].map((scheme) => {
      const attributes = new Map(part.attributes).set('data-scheme', scheme);
      return {
        ...part,
        attributes: attributes.set('src', sources?.get(scheme) ?? attributes.get('src') ?? ''),
      };
    });
  });
}
