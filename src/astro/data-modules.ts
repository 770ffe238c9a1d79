// The theme gets its data as modules, which work wherever Astro renders: in this process, a worker or a server.
import type { HookParameters } from 'astro';
import { reloadScript } from '../serve/reloading.ts';
import type { ProjectLibrary } from './project-library.ts';
import { devPagePathOf, PARAMETER, pagePathOf, type ProjectRoutes } from './project-routes.ts';
import type { VitePlugin } from './theme-plugin.ts';

export type DevServer = HookParameters<'astro:server:setup'>['server'];

const PREFIX = 'virtual:skillsite/';
const PAGE_PREFIX = `${PREFIX}page/`;

/** Vite's plugins replace words such as `import.meta.env.KEY` even inside strings, so a library's text is encoded. */
const dataModule = (data: unknown) =>
  `export default JSON.parse(Buffer.from('${Buffer.from(JSON.stringify(data)).toString('base64')}', 'base64').toString());`;

/** `theme/env.d.ts` describes each module. */
export function dataModules(library: ProjectLibrary, project: ProjectRoutes, isDev: boolean) {
  /** The code that Vite holds for each module, in `astro dev`. */
  const loaded = new Map<string, string>();

  async function codeOf(id: string): Promise<string> {
    const table = await library.table();
    const { frame, cache, description } = table.site;
    if (id === `${PREFIX}site`) return dataModule({ frame: await frame.value(cache), description });
    if (id === `${PREFIX}indexes`) {
      const paths = project
        .share(table)
        .files.map(({ path }) => path)
        .filter((path) => path.includes('.well-known/'));
      const files = [];
      for (const path of paths)
        files.push([path, Buffer.from((await table.read(path)) ?? '').toString('base64')]);
      return dataModule(files);
    }
    if (id === `${PREFIX}pages`) {
      const entries = project.share(table).pages.map(({ path }) => {
        const module = PAGE_PREFIX + Buffer.from(path).toString('hex');
        return `[${JSON.stringify((isDev ? devPagePathOf : pagePathOf)(path))}, () => import('${module}')]`;
      });
      return `export const parameter = '${PARAMETER}';\nexport const pages = new Map([${entries.join(',\n')}]);`;
    }
    const route = table.find(Buffer.from(id.slice(PAGE_PREFIX.length), 'hex').toString());
    const page = await (await route?.planPage?.())?.value(cache);
    const revision = isDev && (await (await library.followed()).latest()).revision;
    return dataModule({ page, reloadScript: revision ? reloadScript(revision) : undefined });
  }

  const plugin: VitePlugin = {
    name: 'skillsite:data',
    resolveId: { filter: { id: /^virtual:skillsite\// }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: new RegExp(`^\0${PREFIX}`) },
      async handler(id) {
        const code = await codeOf(id.slice(1));
        if (isDev) loaded.set(id, code);
        return code;
      },
    },
  };

  /** Makes Vite forget what the library's last change has outdated. */
  async function invalidate({ environments }: DevServer): Promise<void> {
    for (const [id, code] of [...loaded]) {
      if (!id.includes(PAGE_PREFIX) && code === (await codeOf(id.slice(1)))) continue;
      loaded.delete(id);
      for (const { moduleGraph } of Object.values(environments)) {
        const module = moduleGraph.getModuleById(id);
        if (module) moduleGraph.invalidateModule(module);
      }
    }
  }

  return { plugin, invalidate };
}
