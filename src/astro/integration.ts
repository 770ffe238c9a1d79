import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, AstroIntegration } from 'astro';
import { writeMarker } from '../build/marker.ts';
import { SkillsiteError } from '../model/errors.ts';
import { plural } from '../model/text.ts';
import { whyNoMarketplace } from '../publish/marketplace/marketplace.ts';
import { Addresses, CATALOG_ADDRESS, NOT_FOUND_PATH } from '../publish/addresses.ts';
import { hostLimitWarnings } from '../publish/warnings.ts';
import { dataModules } from './data-modules.ts';
import { devPlugin } from './dev-plugin.ts';
import {
  checkOptions,
  mountOf,
  replacementsOf,
  unknownOptionWarnings,
  type SkillsiteOptions,
} from './options.ts';
import { forAstro, ProjectLibrary } from './project-library.ts';
import { ProjectRoutes } from './project-routes.ts';
import { sharedLibraries } from './shared-libraries.ts';
import { THEME_FOLDER, themePlugin } from './theme-plugin.ts';
import { leadingTo, markOutput, movePagesIntoFolders, writeFiles } from './write-output.ts';

export type { SkillsiteOptions };

/** Adds a library's site to an Astro project. The project's own pages take the place of any at the same address. */
export function skillsite(options: SkillsiteOptions = {}): AstroIntegration {
  let library: ProjectLibrary;
  let project: ProjectRoutes;
  let config: AstroConfig;

  return {
    name: 'skillsite',
    hooks: {
      'astro:config:setup': async ({
        command,
        injectRoute,
        addMiddleware,
        updateConfig,
        logger,
        ...astro
      }) => {
        ({ config } = astro);
        const { preset, mdx, allowErrors, remarkPlugins = [] } = options;
        const root = fileURLToPath(config.root);
        const isDev = command === 'dev';
        const { mount, replacements } = await checked(options, config).catch(forAstro);
        for (const warning of unknownOptionWarnings(options)) logger.warn(warning);
        if (command === 'preview' && !config.adapter && config.trailingSlash === 'never') {
          logger.warn(
            "With trailingSlash: 'never', astro preview refuses the library's addresses, which end with a slash.\n" +
              `  To view them, run: npx skillsite preview "${relative('.', fileURLToPath(config.outDir))}"`,
          );
        }
        const transform =
          remarkPlugins.length > 0 ? (await import('./remark.ts')).transformWith(remarkPlugins) : undefined;
        project = new ProjectRoutes(mount, fileURLToPath(config.publicDir));
        library = new ProjectLibrary(
          { library: resolve(root, options.library ?? '.'), preset, mdx, transform },
          { follows: isDev, findings: command === 'build' && !allowErrors ? 'refuse' : 'report', logger },
        );
        sharedLibraries.set(config.root.href, library);

        injectRoute({
          pattern: project.pattern,
          entrypoint: join(THEME_FOLDER, 'integration/Page.astro'),
          prerender: true,
        });
        if (command === 'build' && config.adapter?.name === '@astrojs/node') {
          const entrypoint = join(THEME_FOLDER, 'integration/indexes.ts');
          for (const pattern of project.indexPatterns) injectRoute({ pattern, entrypoint, prerender: false });
        }
        addMiddleware({ entrypoint: join(THEME_FOLDER, 'integration/middleware.ts'), order: 'post' });
        const { plugin, invalidate } = dataModules(library, project, isDev);
        const trailingSlash = () => config.trailingSlash;
        // A fault is met here, before Astro empties its output. Thrown from a hook of Astro's, it would be "unhandled".
        const gate = { name: 'skillsite:validate', configResolved: async () => void (await library.table()) };
        const plugins = [
          themePlugin(replacements, root),
          plugin,
          isDev && devPlugin({ library, project, invalidate, trailingSlash }),
          command === 'build' && gate,
        ];
        updateConfig({ vite: { plugins } });
      },

      'astro:routes:resolved': async ({ routes }) => {
        project.update(routes);
        await library.setCatalogAddress(project.ownsHome ? CATALOG_ADDRESS : '');
      },

      // Another integration may have changed the address.
      'astro:config:done': (astro) => {
        ({ config } = astro);
        project.writesFolders = config.build.format === 'directory';
        library.options.site = config.site;
        library.options.base = new Addresses({ base: `${config.base}/${project.mount}` }).base;
        if (!config.integrations.some(({ name }) => name === '@astrojs/starlight')) return;
        const locales = (config.i18n?.locales ?? []).map((locale) =>
          typeof locale === 'string' ? locale : locale.path,
        );
        project.localised = project.mount === '' ? [] : locales.map((locale) => `${locale}/${project.mount}`);
      },

      'astro:build:generated': async ({ dir, logger }) => {
        const out = fileURLToPath(dir);
        const table = await library.table();
        const { pages, files, replaced } = project.share(table);
        // First of all, so that a build which is stopped leaves no copies that pass for skills.
        writeMarker(out, { base: '/', files: [] });
        if (!project.writesFolders) movePagesIntoFolders(pages, join(out, project.mount));
        await writeFiles(files, join(out, project.mount), table.site.cache).catch(forAstro);
        await writeFiles(leadingTo(table.site.addresses.base, project.localised), out, table.site.cache);
        table.site.cache.save();
        const lost = replaced.flatMap(({ path, planPage }) =>
          planPage && path !== NOT_FOUND_PATH ? path : [],
        );
        if (lost.length > 0) logger.info(`The project's own pages take the place of: ${lost.join(', ')}.`);
        const noMarketplace = whyNoMarketplace(table.site);
        if (noMarketplace) logger.info(noMarketplace);
        logger.info(
          `Added ${plural(pages.length, 'page')} for ${plural(table.site.library.skills.length, 'skill')}.`,
        );
      },

      'astro:build:done': async ({ dir }) => {
        const written = markOutput(fileURLToPath(dir), new Addresses({ base: config.base }).base);
        library.warn([...(await library.table()).warnings(), ...hostLimitWarnings(written)]);
      },

      'astro:server:setup': async () => void (await library.followed()),
      'astro:server:done': () => library.close(),
    },
  };
}

async function checked(options: SkillsiteOptions, { root, integrations }: AstroConfig) {
  if (integrations.filter(({ name }) => name === 'skillsite').length > 1) {
    throw new SkillsiteError(
      'skillsite() is among the integrations more than once.',
      'Keep one. To join several folders of skills, list them under "roots" in the library\'s config.',
    );
  }
  checkOptions(options);
  return { mount: mountOf(options), replacements: replacementsOf(options, fileURLToPath(root)) };
}
