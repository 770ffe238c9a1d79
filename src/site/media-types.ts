import { lookup } from 'mrmime';

/** The type of an image that every browser shows. */
export function imageTypeOf(path: string): string | undefined {
  return /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(path) ? lookup(path) : undefined;
}

/** As an image's source, even an SVG runs no script. */
export function dataUrl(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
}

export function contentTypeOf(path: string): string {
  const type = lookup(path) ?? 'application/octet-stream';
  return /^text\/|json$/.test(type) ? `${type}; charset=utf-8` : type;
}
