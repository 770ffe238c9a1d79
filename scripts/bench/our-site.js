import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { edit, skillsiteScript } from './library.js';
import { measure } from './measure.js';

/**
 * Builds a library with skillsite, into a folder and a cache of its own.
 * @param {Pick<import('./cases.js').Bench, 'library' | 'skills' | 'work'>} bench
 */
export function ourSite({ library, skills, work }) {
  const folder = mkdtempSync(join(work, 'skillsite-'));
  const [out, cache] = [join(folder, 'site'), join(folder, 'cache')];
  const pageOf = (/** @type {string} */ name) => join(out, 'skills', name, 'index.html');
  const readPage = (/** @type {string} */ name) => readFileSync(pageOf(name), 'utf8');

  async function build() {
    const args = [skillsiteScript, 'build', library, '--preset', 'spec', '--allow-errors', '--out', out];
    const sample = await measure(args, { cwd: folder, env: { XDG_CACHE_HOME: cache } });
    const missing = skills.find(({ name }) => !existsSync(pageOf(name)));
    if (missing) throw new Error(`skillsite wrote no page for ${missing.name}.`);
    return sample;
  }

  return {
    readPage,
    build,

    buildCold() {
      for (const path of [out, cache]) rmSync(path, { recursive: true, force: true });
      return build();
    },

    /** @param {{ name: string, file: string }} skill */
    async editAndBuild({ name, file }) {
      const word = edit(file);
      const sample = await build();
      if (readPage(name).includes(word)) return sample;
      throw new Error(`skillsite's page lacks the edit to ${name}.`);
    },
  };
}
