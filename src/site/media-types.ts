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
  const type = binaryTypeOf(path);
  return /^text\/|json$/.test(type) ? `${type}; charset=utf-8` : type;
}

/** The type of a file of text. Its name can mislead: `.ts` is also a video format. */
export function textTypeOf(path: string): string | undefined {
  const type = lookup(path);
  return type && /^text\/|\/(json|xml|toml)$|^image\/svg/.test(type) ? type : undefined;
}

export function binaryTypeOf(path: string): string {
  return lookup(path) ?? 'application/octet-stream';
}

/** The type that a name alone makes certain. */
export function certainTypeOf(path: string): string | undefined {
  return textTypeOf(path) ?? imageTypeOf(path) ?? (/\.pdf$/i.test(path) ? lookup(path) : undefined);
}
