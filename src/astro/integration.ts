import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AstroIntegration, AstroIntegrationLogger } from 'astro';
import { createColors } from 'picocolors';
import type { Preset } from '../model/config.ts';
import { messageOf, SkillsiteError } from '../model/errors.ts';
import { plural, printable } from '../model/text.ts';
import { ready } from '../publish/recipe.ts';
import type { Route } from '../publish/route.ts';
import type { Finding } from '../model/finding.ts';
import { warningWords } from '../publish/warning-messages.ts';
import { terminalReport } from '../validate/reporters/terminal.ts';
import { countOf } from '../validate/validate.ts';
import { startBuild, type Build } from '../build/build.ts';
import type { CheckedLibrary, SiteOptions } from '../site/check-library.ts';

export interface SkillsiteOptions {
  /** The library's folder, from the Astro project's root. Default: that root. */
  library?: string;
  /** Default: the preset in the library's config. */
  preset?: Preset;
  /** Builds every skill, broken ones too. */
  allowErrors?: boolean;
  /** Compiles `guides/*.mdx`, which runs the code in them. */
  mdx?: boolean;
}

/** Adds a library's site to an Astro project. The project's own pages take the place of any at the same address. */
export function skillsite({
  library = '.',
  preset,
  allowErrors,
  mdx,
}: SkillsiteOptions = {}): AstroIntegration {
  let options: SiteOptions & { out: string };
  let astroOutput = '';
  let build: Build | undefined;
  let stopWatching: (() => void) | undefined;

  function report({ library, diagnostics }: CheckedLibrary, logger: AstroIntegrationLogger): void {
    if (diagnostics.length === 0) return;
    logger.warn(`\n${terminalReport(library, diagnostics, { colors: createColors(false), preset })}`);
  }

  return {
    name: 'skillsite',
    hooks: {
      'astro:config:setup': ({ command, config, injectRoute, updateConfig }) => {
        injectRoute({
          pattern: '/skillsite-empty/[none]',
          entrypoint: new URL('./empty-route.js', import.meta.url),
          prerender: true,
        });
        const base = config.base === '/' ? undefined : config.base;
        const folder = resolve(fileURLToPath(config.root), library);
        options = {
          library: folder,
          preset,
          mdx,
          base,
          site: config.site,
          out: fileURLToPath(config.outDir),
        };
        if (command !== 'build') return;
        // Astro empties its output before it starts, so a failed build would take the last good site with it.
        astroOutput = mkdtempSync(join(tmpdir(), 'skillsite-astro-'));
        process.once('exit', () => rmSync(astroOutput, { recursive: true, force: true }));
        updateConfig({ outDir: pathToFileURL(astroOutput + sep) });
      },

      'astro:build:start': async ({ logger }) => {
        build = await startBuild(options).catch(forAstro);
        report(build, logger);
        const { errors } = countOf(build.diagnostics);
        if (errors === 0 || allowErrors) return;
        forAstro(
          new SkillsiteError(
            `The library has ${plural(errors, 'error')}.`,
            'Mend what is listed above, or set allowErrors.',
          ),
        );
      },

      'astro:build:done': async ({ logger }) => {
        const result = await build?.write({ extra: routesUnder(astroOutput) }).catch(forAstro);
        if (!result) return;
        warn(result.warnings, logger);
        logger.info(
          `Built ${plural(result.pages, 'page')} for ${plural(result.skills, 'skill')} in ${result.out}. Astro counts only the project's own below.`,
        );
      },

      'astro:server:setup': async ({ server, logger }) => {
        const { openLiveSite } = await import('../serve/live-site.ts');
        const live = await openLiveSite(options, {
          onRead: (checked) => report(checked, logger),
          onError: (error) => logger.error(printable(messageOf(error))),
        }).catch(forAstro);
        stopWatching = live.close;
        server.middlewares.use((request, response, next) => {
          // Vite has taken the base off `url` by now.
          const asSent = Object.create(request, { url: { value: request.originalUrl } }) as typeof request;
          live.handle(asSent, response, next).catch(next);
        });
      },

      'astro:server:done': () => stopWatching?.(),
    },
  };
}

function warn(warnings: Finding[], logger: AstroIntegrationLogger): void {
  for (const { message, hint } of warnings.map(warningWords)) logger.warn(printable(`${message}\n  ${hint}`));
}

/** Astro prints an error's message, hint and stack, and a fault in the library needs no stack. */
function forAstro(error: unknown): never {
  if (error instanceof SkillsiteError) error.stack = '';
  throw error;
}

function routesUnder(folder: string): Route[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return paths.map((path) => ({
    path: relative(folder, path).replaceAll(sep, '/'),
    plan: () => ready(readFileSync(path)),
  }));
}
