import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { edit, markdownFiles } from './library.js';
import { measure } from './measure.js';
import { peerScript, peerVersions } from './peers.js';

const projectFiles = {
  // Astro bundles only the integrations that the project lists.
  'package.json': JSON.stringify({ type: 'module', dependencies: peerVersions }),
  // An empty sidebar, since the default one repeats every page on every page.
  'astro.config.mjs': `
    import starlight from '@astrojs/starlight';
    export default {
      cacheDir: 'cache/astro',
      vite: { cacheDir: 'cache/vite' },
      integrations: [starlight({ title: 'Skills', sidebar: [] })],
    };`,
  'src/content.config.js': `
    import { docsLoader } from '@astrojs/starlight/loaders';
    import { docsSchema } from '@astrojs/starlight/schema';
    import { defineCollection } from 'astro:content';
    export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
};

/**
 * Starlight needs a title, and stops at a local image that is missing, so those become links.
 * @param {string} title
 * @param {string} markdown
 */
function asStarlightPage(title, markdown) {
  const body = markdown
    .replace(/^\uFEFF?---\s*\n[^]*?\n---\s*\n/, '')
    .replace(/!(?=\[[^\]\n]*\](?!\(https?:))/g, '');
  return `---\ntitle: ${JSON.stringify(title)}\n---\n\n${body}`;
}

/**
 * A Starlight project with its default search, and a page for each Markdown file of the library.
 * @param {import('./cases.js').Bench} bench
 */
export function starlightSite({ library, skills, scratch, work }) {
  const astro = peerScript('astro', scratch);
  const project = mkdtempSync(join(work, 'starlight-'));
  const write = (/** @type {string} */ path, /** @type {string} */ text) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  };
  const files = markdownFiles(library, skills);
  const sourceOf = (/** @type {number} */ index) => `src/content/docs/page-${index}.md`;
  const pageOf = (/** @type {number} */ index) => join(project, `dist/page-${index}/index.html`);

  for (const [path, text] of Object.entries(projectFiles)) write(path, text);
  for (const [index, file] of files.entries()) {
    write(sourceOf(index), asStarlightPage(relative(library, file), readFileSync(file, 'utf8')));
  }

  async function build() {
    const sample = await measure([astro, 'build'], { cwd: project });
    const expected = [...[...files.keys()].map(pageOf), join(project, 'dist/pagefind/pagefind.js')];
    const missing = expected.find((path) => !existsSync(path));
    if (missing) throw new Error(`Starlight did not write ${relative(project, missing)}.`);
    return sample;
  }

  return {
    buildCold() {
      for (const folder of ['cache', '.astro', 'dist']) {
        rmSync(join(project, folder), { recursive: true, force: true });
      }
      return build();
    },

    /** @param {{ file: string }} skill */
    async editAndBuild({ file }) {
      const index = files.indexOf(file);
      const word = edit(join(project, sourceOf(index)));
      const sample = await build();
      if (readFileSync(pageOf(index), 'utf8').includes(word)) return sample;
      throw new Error(`Starlight's page lacks the edit to ${basename(dirname(file))}.`);
    },
  };
}
