import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SkillsiteError } from '../model/errors.ts';
import { readMarker } from '../build/marker.ts';
import { listen } from './listen.ts';
import { respond, respondNotFound, type ServedSite } from './respond.ts';

/** Serves a built site under the base that it was built for, and gives its address. */
export async function preview(folders: string[], port?: number): Promise<string> {
  const folder = folders.find((candidate) => readMarker(candidate));
  const marker = folder && readMarker(folder);
  if (!marker) {
    const message = `There is no built site in ${resolve(folders[0] ?? '')}.`;
    throw new SkillsiteError(message, 'Run "skillsite build" first, or name the folder with --out.');
  }
  const site: ServedSite = {
    base: marker.base,
    async find(path) {
      if (path.split(/[/\\]/).includes('..')) return undefined;
      return readFile(join(folder, path)).catch(() => undefined);
    },
  };
  const origin = await listen(async (request, response) => {
    if (!(await respond(site, request, response))) await respondNotFound(site, response);
  }, port);
  return origin + site.base;
}
