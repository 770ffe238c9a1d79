import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import mdx from '@astrojs/mdx';
import { build } from 'astro';
import { passthroughImageService } from 'astro/config';

/** Compiles the Astro components and built-in guides into one module that renders a page, in dist/theme. */
export async function compileTheme() {
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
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
      vite: { cacheDir: join(root, 'vite'), css: { postcss: {} }, ssr: { noExternal: true } },
    });
    cpSync(join(root, 'dist/server'), 'dist/theme', { recursive: true });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** @returns {import('astro').AstroIntegration} */
function renderer() {
  const name = 'skillsite-theme';
  const source = (/** @type {string} */ path) => new URL(`../../src/theme/${path}`, import.meta.url);
  return {
    name,
    hooks: {
      'astro:config:setup': ({ injectRoute }) =>
        injectRoute({ pattern: '/', entrypoint: source('Route.astro') }),
      'astro:config:done': ({ setAdapter }) =>
        setAdapter({
          name,
          entrypointResolution: 'auto',
          serverEntrypoint: source('entry.ts'),
          supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
        }),
    },
  };
}
