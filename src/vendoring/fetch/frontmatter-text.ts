import { parseDocument } from 'yaml';

/** One frontmatter value, where it is text. */
export function frontmatterText(bytes: Uint8Array, key: string): string | undefined {
  const yaml = /^---\s*\n(.*?)\n---/s.exec(new TextDecoder().decode(bytes.subarray(0, 65536)))?.[1] ?? '';
  const value = parseDocument(yaml).get(key);
  return typeof value === 'string' ? value : undefined;
}
