import { z } from 'zod';
import { retiredRow } from '../../model/retired-schema.ts';
import { skillFolderName } from '../../pins/manifest.ts';

/** Lies beside a site's own discovery index. It is such an index too, with all the skills and more about them. */
export const LIBRARY_INDEX_NAME = 'skillsite.json';

export const libraryIndexSchema = z.object({
  version: z.literal(1, 'this version is not known; upgrade skillsite'),
  skills: z.array(
    z.object({
      /** Unique in the library. `links` and collections use it. */
      name: skillFolderName,
      /** The skill's own name, which another skill may share. */
      folder: skillFolderName,
      plugins: z.array(z.string()),
      sources: z.array(z.string()).optional(),
      links: z.array(z.string()),
    }),
  ),
  collections: z.array(z.object({ name: z.string(), skills: z.array(z.string()) })),
  retired: z.array(retiredRow),
});

export type LibraryIndex = z.output<typeof libraryIndexSchema>;
