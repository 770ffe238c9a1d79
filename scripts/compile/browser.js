import { basename, parse } from 'node:path';
import { build } from 'esbuild';

/** Bundles the scripts and styles into dist/theme/browser, under names that change with their content. */
export async function compileBrowserFiles() {
  const source = (/** @type {string} */ name) => `src/theme/browser/${name}`;
  /** @satisfies {import('esbuild').BuildOptions} */
  const shared = {
    bundle: true,
    minify: true,
    metafile: true,
    outdir: 'dist/theme/browser',
    entryNames: '[name]-[hash]',
    target: ['chrome123', 'firefox120', 'safari17.5'],
  };
  const worker = await build({
    ...shared,
    entryPoints: ['search/full-text-worker.ts', 'search/meaning-worker.ts'].map(source),
    format: 'esm',
  });
  const [FULL_TEXT_WORKER = '', MEANING_WORKER = ''] = ['full-text', 'meaning'].map((name) =>
    JSON.stringify(
      Object.keys(worker.metafile.outputs)
        .map((path) => basename(path))
        .find((file) => file.startsWith(name)),
    ),
  );
  const define = { FULL_TEXT_WORKER, MEANING_WORKER };
  const results = await Promise.all([
    build({ ...shared, entryPoints: ['early.ts', 'style.css'].map(source), format: 'iife' }),
    build({
      ...shared,
      entryPoints: ['main.ts', 'reload.ts'].map(source),
      format: 'esm',
      splitting: true,
      define,
    }),
  ]);
  const outputs = [worker, ...results].flatMap(({ metafile }) => Object.entries(metafile.outputs));
  const entries = Object.fromEntries(
    outputs.flatMap(([path, { entryPoint }]) =>
      entryPoint ? [[parse(entryPoint).name, basename(path)]] : [],
    ),
  );
  const scripts = outputs
    .map(([path]) => basename(path))
    .filter((name) => name.endsWith('.js') && name !== entries.reload);
  return { entries, scripts };
}
