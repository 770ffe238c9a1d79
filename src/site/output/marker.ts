import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { SITE_MARKER } from '../../files/folder-source.ts';

const markerSchema = z.object({ version: z.literal(1), base: z.string(), files: z.array(z.string()) });

/** What a build wrote, so that the next one can tell whether the folder holds anything else. */
export type Marker = Omit<z.output<typeof markerSchema>, 'version'>;

export function readMarker(folder: string): Marker | undefined {
  try {
    return markerSchema.parse(JSON.parse(readFileSync(join(folder, SITE_MARKER), 'utf8')));
  } catch {
    return undefined;
  }
}

export function writeMarker(folder: string, { base, files }: Marker): void {
  writeFileSync(join(folder, SITE_MARKER), `${JSON.stringify({ version: 1, base, files })}\n`);
}
