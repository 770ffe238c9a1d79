import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Loader, LoaderContext } from 'astro/loaders';
import { z } from 'astro/zod';
import { messageOf } from '../model/errors.ts';
import type { ProjectLibrary } from './project-library.ts';
import { sharedLibraries } from './shared-libraries.ts';

export interface SkillsLoaderOptions {
  /** The library's folder, from the Astro project's root. Default: the integration's library, else that root. */
  library?: string;
}

const schema = z.object({
  name: z.string(),
  description: z.string(),
  /** The skill's page. Unset where the integration does not publish this library. */
  href: z.string().optional(),
  /** The skill's folder, from the library's top. */
  path: z.string(),
  layer: z.enum(['base', 'library']),
  tags: z.array(z.string()),
  /** The names of the skills that it links to. */
  related: z.array(z.string()),
  category: z.string().nullable(),
  version: z.string().nullable(),
  license: z.string().nullable(),
  author: z.string().nullable(),
  compatibility: z.string().nullable(),
  allowedTools: z.array(z.string()),
  userOnly: z.boolean(),
  /** From the skill's folder. */
  files: z.array(z.string()),
});

/** A content loader with an entry for each published skill. `render()` gives its SKILL.md as safe HTML. */
export function skillsLoader({ library: folder }: SkillsLoaderOptions = {}) {
  let stop: (() => unknown) | undefined;

  async function load(context: LoaderContext): Promise<void> {
    const { config, logger, store, watcher } = context;
    await stop?.();
    const shared = sharedLibraries.get(config.root.href);
    const own = resolve(fileURLToPath(config.root), folder ?? shared?.options.library ?? '.');
    const library = own === shared?.options.library ? shared : await openAlone(own, context);

    async function fill(): Promise<void> {
      const entries = await library.entries();
      const ids = new Set(entries.map(({ id }) => id));
      for (const id of store.keys()) if (!ids.has(id)) store.delete(id);
      for (const entry of entries) {
        const { id } = entry;
        const href = library === shared ? entry.data.href : undefined;
        const data = await context.parseData({ id, data: { ...entry.data, href } });
        store.set({ ...entry, data, digest: context.generateDigest({ ...entry, data }) });
      }
    }

    let filling = fill();
    await filling;
    if (!watcher) return;
    const refill = () => {
      filling = filling.then(fill).catch((error: unknown) => logger.error(messageOf(error)));
    };
    library.listeners.add(refill);
    stop = () => (library === shared ? library.listeners.delete(refill) : library.close());
  }

  return { name: 'skillsite', schema, load } satisfies Loader;
}

async function openAlone(
  folder: string,
  { config, watcher, logger }: LoaderContext,
): Promise<ProjectLibrary> {
  const { ProjectLibrary } = await import('./project-library.ts');
  const options = { library: folder, site: config.site, base: config.base };
  return new ProjectLibrary(options, { follows: watcher !== undefined, findings: 'ignore', logger });
}
