import { posix } from 'node:path';

const MEDIA_TYPES = new Map([
  ['.md', 'text/markdown'],
  ['.json', 'application/json'],
  ['.pdf', 'application/pdf'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
]);

/** Only the types that a host treats specially. Its images are those that models read. */
export function mediaTypeOf(path: string): string | undefined {
  return MEDIA_TYPES.get(posix.extname(path).toLowerCase());
}
