import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { filesUnder, hashOfFiles, withSlashes } from './files.js';

const RECORD = 'dist/theme/sources.json';

/**
 * Compiles the Astro components and built-in guides into one module that renders a page, in dist/theme.
 * This is the slow step, so it is skipped while its sources are the same. Gives those sources.
 */
export async function compileTheme() {
  const own = filesUnder('src/theme').filter((path) => !path.startsWith('src/theme/browser/'));
  const known = [...own, 'scripts/compile/theme.js', 'package-lock.json', 'tsconfig.json'];
  /** @type {{ imported: string[], hash?: string }} */
  const last = existsSync(RECORD) ? JSON.parse(readFileSync(RECORD, 'utf8')) : { imported: [] };
  if (last.hash === hashOfFiles([...known, ...last.imported])) return [...known, ...last.imported];

  rmSync('dist/theme', { recursive: true, force: true });
  const imported = await runAstro();
  writeFileSync(RECORD, JSON.stringify({ imported, hash: hashOfFiles([...known, ...imported]) }));
  return [...known, ...imported];
}

/** Gives the files of src/ that went into the module. */
async function runAstro() {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  const { build } = await import('astro');
  const { passthroughImageService } = await import('astro/config');
  const { default: mdx } = await import('@astrojs/mdx');
  /** @type {Set<string>} */
  const imported = new Set();
  const recorder = {
    name: 'record-sources',
    transform(/** @type {string} */ _code, /** @type {string} */ id) {
      const path = withSlashes(relative('.', id.replace(/\?.*/, '')));
      if (path.startsWith('src/')) imported.add(path);
    },
  };
  const root = mkdtempSync(resolve('dist/.theme-'));
  try {
    await build({
      root,
      configFile: false,
      logLevel: 'error',
      output: 'server',
      cacheDir: join(root, 'cache'),
      image: { service: passthroughImageService() },
      markdown: { syntaxHighlight: false },
      adapter: renderer(),
      integrations: [mdx()],
      vite: {
        cacheDir: join(root, 'vite'),
        css: { postcss: {} },
        ssr: { noExternal: true },
        // Astro asks whether each chunk is a Response, and naming that class makes Node load its HTTP client.
        define: { Response: 'WeakRef' },
        plugins: [recorder],
      },
    });
    cpSync(join(root, 'dist/server'), 'dist/theme', { recursive: true });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  return [...imported].sort();
}

/** @returns {import('astro').AstroIntegration} */
function renderer() {
  const name = 'skillsite-theme';
  return {
    name,
    hooks: {
      'astro:config:done': ({ setAdapter }) =>
        setAdapter({
          name,
          entrypointResolution: 'auto',
          serverEntrypoint: new URL('../../src/theme/entry.ts', import.meta.url),
          supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
        }),
    },
  };
}
