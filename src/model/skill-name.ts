import { codePointLength, slugify } from './text.ts';

export const LONGEST_NAME = 64;

/** The spec's rule, as its reference validator applies it: letters of any script, after NFKC. */
export function isValidName(name: string): boolean {
  const normal = name.normalize('NFKC');
  return (
    codePointLength(normal) <= LONGEST_NAME &&
    normal === normal.toLowerCase() &&
    /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(normal)
  );
}

/** The nearest valid name to any text. */
export function toValidName(text: string): string {
  return slugify(Array.from(slugify(text)).slice(0, LONGEST_NAME).join('')) || 'skill';
}

/** Joins a shared name to its plugin or source, as in `mail--setup`. No name can hold it. */
export const QUALIFIER_MARK = '--';

export const unqualified = (slug: string) => slug.split(QUALIFIER_MARK).at(-1) ?? slug;
