import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { posix, relative } from 'node:path';
import { build } from 'esbuild';
import { filesUnder, withSlashes } from './files.js';
import { licenseNotices } from './licenses.js';

/** Pure JavaScript that most commands load. From node_modules it is hundreds of files, each found and read. */
const BUNDLED = [
  'commander',
  'diff',
  'entities',
  'fastest-levenshtein',
  'github-slugger',
  'ignore',
  'jsonc-parser',
  'p-map',
  'picocolors',
  'picomatch',
  'semver',
  'stemmer',
  'yaml',
  'zod',
];

/** Bundled CommonJS calls `require` for Node's own modules. */
const BANNER =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

/** Bundles src/ into dist/, split so that each command loads only its own code. Gives the files written. */
export async function compileProgram() {
  const { bin, exports, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const published = [bin.skillsite, ...Object.values(exports).map((target) => target.default ?? '')];
  const entries = [...published, ...filesStartedByUrl()]
    .filter((path) => path.endsWith('.js'))
    .map((path) => posix.relative('dist', path).replace(/\.js$/, ''));
  const { metafile } = await build({
    entryPoints: [
      ...[...new Set(entries)].map((out) => ({ in: `src/${out}.ts`, out })),
      { in: DIST_URL, out: 'chunks/dist-url' },
    ],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    mainFields: ['module', 'main'],
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    banner: { js: BANNER },
    legalComments: 'none',
    metafile: true,
    plugins: [keepModuleUrls, dropZodLocales],
  });
  writeFileSync('dist/chunks/LICENSES.md', licenseNotices(Object.keys(metafile.inputs)));
  chmodSync(bin.skillsite, 0o755);
  return Object.keys(metafile.outputs);
}

/** Threads, child processes and Astro routes, which the source names as `new URL('./x.js', import.meta.url)`. */
function filesStartedByUrl() {
  const sources = filesUnder('src').filter((path) => path.endsWith('.ts') && !path.startsWith('src/theme/'));
  return sources.flatMap((path) =>
    [...readFileSync(path, 'utf8').matchAll(/new URL\(\s*'(\.[^']+\.js)',\s*import\.meta\.url/g)].map(
      ([, target = '']) => posix.join('dist', posix.dirname(posix.relative('src', path)), target),
    ),
  );
}

const DIST_URL = 'skillsite:dist-url';

/**
 * Gives each module the `import.meta.url` that it would have unbundled, whichever chunk holds it.
 * The module that finds dist/ is an entry in chunks/, so it stays there even if only one other uses it.
 * @type {import('esbuild').Plugin}
 */
const keepModuleUrls = {
  name: 'keep-module-urls',
  setup(bundler) {
    bundler.onResolve({ filter: /^skillsite:dist-url$/ }, () => ({ path: 'dist-url', namespace: 'made' }));
    bundler.onLoad({ filter: /^/, namespace: 'made' }, () => ({
      contents: "export const inDist = (path) => new URL('../' + path, import.meta.url).href;",
    }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!source.includes('import.meta.url')) return undefined;
      const place = JSON.stringify(withSlashes(relative('src', path)).replace(/\.ts$/, '.js'));
      const moved = source.replaceAll('import.meta.url', `__inDist(${place})`);
      return { contents: `${moved}\nimport { inDist as __inDist } from '${DIST_URL}';`, loader: 'ts' };
    });
  },
};

/**
 * `z.locales` holds zod's messages in some fifty languages, which every command would load and none uses.
 * @type {import('esbuild').Plugin}
 */
const dropZodLocales = {
  name: 'drop-zod-locales',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[/\\]v4[/\\]locales[/\\]index\.js$/ }, () => ({ contents: 'export {};' }));
  },
};
