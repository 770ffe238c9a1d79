import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SITE_MARKER } from '../files/file-source.ts';

/** What a build wrote, so that the next one can tell whether the folder holds anything else. */
export interface Marker {
  base: string;
  files: string[];
}

export function readMarker(folder: string): Marker | undefined {
  try {
    const text = readFileSync(join(folder, SITE_MARKER), 'utf8');
    const { version, base, files } = JSON.parse(text) as Record<string, unknown>;
    const isWhole = version === 1 && typeof base === 'string' && Array.isArray(files);
    return isWhole ? { base, files: files.map(String) } : undefined;
  } catch {
    return undefined;
  }
}

export function writeMarker(folder: string, { base, files }: Marker): void {
  writeFileSync(join(folder, SITE_MARKER), `${JSON.stringify({ version: 1, base, files })}\n`);
}
