import { afterAll, beforeAll } from 'vitest';
import { sampleLibrary } from '../site/sample-library.ts';
import { buildSite, startServer } from '../support/site.ts';

/** Builds the sample library under a base path and serves it for the test file. */
export function useSampleSite() {
  const site = {};
  beforeAll(async () => {
    Object.assign(site, await buildSite(await sampleLibrary(), ['--base', '/org/repo/', '--allow-errors']));
    Object.assign(site, await startServer(site.library, ['preview', '--out', site.out]));
  });
  afterAll(() => site.stop?.());
  return site;
}
