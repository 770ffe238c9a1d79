import { join } from 'node:path';
import { skillsite } from '../../support/command.ts';
import { readFiles } from '../../support/folders.ts';
import { manySkills } from '../sample-library.ts';
import { shapeOf } from '../shape.ts';
import { storedLibrary } from '../stored.ts';

/** Only the site's own pages load these, so their names and contents may change. */
const INTERNAL = /^(pagefind|assets|_astro|_skillsite)\//;
const PUBLIC_JSON = /^(catalog|skillsite-build)\.json$|\/index\.json$/;

/** Builds over the site that the release built. */
export async function routes() {
  const library = storedLibrary(manySkills);
  const { status, stderr } = await skillsite(library, ['build']);
  if (status !== 0) throw new Error(stderr);
  return Object.entries(readFiles(join(library, '_site')))
    .filter(([path]) => !INTERNAL.test(path) && !path.includes('/zone-'))
    .flatMap(([path, bytes]) => [
      path,
      ...(PUBLIC_JSON.test(path) ? shapeOf(`${path} $`, JSON.parse(bytes)) : []),
    ]);
}
