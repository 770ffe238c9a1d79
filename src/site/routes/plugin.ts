import { inspectPlugin } from '../../capabilities/inspect.ts';
import { isScript } from '../../model/scripts.ts';
import { pluginLicensePlaces } from '../../library/licenses.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Plugin } from '../../model/plugin.ts';
import { pluginAddress, pluginFileAddress, PLUGINS_ADDRESS, sourceAddress } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { capabilityPanel, type CapabilityPanel } from '../pages/capability-panel.ts';
import { documentView, readPluginFile, type DocumentView } from '../pages/document-view.ts';
import { treeOf, type Folder } from '../pages/file-tree.ts';
import { licenseView, type LicenseView } from '../pages/license-view.ts';
import { findingsInEntry, findingViews, type FindingView } from '../pages/finding-view.ts';
import { pageRoute, type Card, type Page, type PagePlan } from '../pages/page.ts';
import { contentsOf, pluginCard, pluginLink } from '../pages/plugin-card.ts';
import { pluginInstall, type Commands } from '../pages/plugin-install.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';
import { filesInPatch, type Difference } from '../pages/differences.ts';
import { maskSecrets } from '../../model/secrets.ts';
import { agentsAndCommandsOf } from '../../library/plugins/described-parts.ts';
import { compareText, truncate } from '../../model/text.ts';

type Fields = 'name' | 'description' | 'version' | 'category' | 'keywords' | 'author' | 'homepage' | 'remote';

export interface PluginPage extends Page {
  kind: 'Plugin';
  plugin: Pick<Plugin, Fields>;
  contents: string[];
  license?: LicenseView;
  /** Set on a vendored plugin. */
  source?: { name: string; href: string; ownName: string };
  differences: Difference[];
  install: Commands[];
  /** Unset for a plugin of another repository, whose files were never read. */
  capabilities?: CapabilityPanel;
  findings: FindingView[];
  readme?: DocumentView;
  skills: SkillRow[];
  parts: PartGroup[];
  /** Those that belong to no skill. */
  files: Folder;
}

export interface PluginsPage extends Page {
  kind: 'Plugins';
  /** A library of one unnamed category has no heading. */
  categories: { heading?: string; cards: Card[] }[];
}

export const pluginRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { plugins } = site.library;
    if (plugins.length === 0) return [];
    return [
      pageRoute<PluginsPage>(site, PLUGINS_ADDRESS, () => ({
        kind: 'Plugins',
        title: 'Plugins',
        section: PLUGINS_ADDRESS,
        categories: pluginCategories(site),
      })),
      ...plugins.map((plugin) =>
        pageRoute<PluginPage>(site, pluginAddress(plugin), () => pluginPage(site, plugin)),
      ),
    ];
  },
};

/** The library's own plugins come before remote ones. Both are by category, and those that have none are last. */
function pluginCategories(site: Site): PluginsPage['categories'] {
  const groups = new Map<string, Plugin[]>();
  for (const plugin of site.library.plugins) {
    const category = plugin.category?.trim().toLowerCase();
    const key = `${Number(!!plugin.remote)}${Number(!category)}${category ?? ''}`;
    groups.set(key, [...(groups.get(key) ?? []), plugin]);
  }
  return [...groups]
    .sort(([left], [right]) => compareText(left, right))
    .map(([, plugins]) => {
      const { category = '', remote } = plugins[0] ?? {};
      const name = truncate(category, 80);
      const own = name || (groups.size > 1 ? 'Other' : undefined);
      const afar = name ? `${name}, in other repositories` : 'In other repositories';
      return { heading: remote ? afar : own, cards: plugins.map((plugin) => pluginCard(site, plugin)) };
    });
}

async function pluginPage(site: Site, plugin: Plugin): Promise<PagePlan<PluginPage>> {
  const { library, addresses } = site;
  const { name, description, version, category, keywords, author, homepage, remote, files } = plugin;
  const { vendored } = plugin;
  const readmeFile = files.find(({ kind }) => kind === 'readme');
  const { document, links = [] } = readmeFile ? await readPluginFile(site, plugin, readmeFile) : {};
  return {
    kind: 'Plugin',
    title: pluginLink(site, plugin).name,
    description,
    section: PLUGINS_ADDRESS,
    plugin: { name, description, version, category, keywords, author, homepage, remote },
    contents: contentsOf(plugin),
    license: await licenseView(site, pluginLicensePlaces(library, plugin)),
    source: vendored && {
      name: vendored.source.name,
      href: addresses.href(sourceAddress(vendored.source)),
      ownName: vendored.name,
    },
    differences: vendored?.patch ? [{ files: filesInPatch(vendored.patch) }] : [],
    install: pluginInstall(site, plugin),
    capabilities: remote
      ? undefined
      : {
          ...capabilityPanel(site, inspectPlugin(library, plugin)),
          unpublished: [plugin, ...plugin.skills].reduce((sum, { unpublished = 0 }) => sum + unpublished, 0),
        },
    findings: findingViews(site, await findingsOf(site, plugin), plugin.skills),
    readme: document && (await documentView(site, { document, links })),
    skills: plugin.skills.map((skill) => skillRow(site, skill)),
    parts: await partsOf(site, plugin),
    files: treeOf(
      files.map((file) => ({
        path: file.path,
        size: file.size,
        href: addresses.href(pluginFileAddress(plugin, file)),
        isScript: isScript(file),
      })),
    ),
  };
}

/** Those in its entry, its manifests and its other files, then those of its skills. */
async function findingsOf(site: Site, plugin: Plugin): Promise<Diagnostic[]> {
  const manifests = plugin.declarations.filter(({ kind }) => kind === 'manifest');
  const own = new Set([...manifests, ...plugin.files].map(({ location }) => location));
  // A plugin at the library's top has the marketplace file among its own.
  for (const { kind, location } of plugin.declarations) if (kind === 'entry') own.delete(location);
  return [
    ...(await findingsInEntry(site, plugin)),
    ...site.diagnostics.filter((finding) => finding.skill === null && own.has(finding.file)),
    ...plugin.skills.flatMap((skill) => site.findingsOf(skill)),
  ];
}

export interface PluginPart {
  name: string;
  /** The page of the file that declares it. */
  href?: string;
  description?: string;
  /** What it runs or calls. */
  command?: string;
}

interface PartGroup {
  id: string;
  title: string;
  parts: PluginPart[];
}

const SERVER_KINDS = { mcp: 'MCP server', lsp: 'Language server', monitor: 'Background monitor' };

/** What a plugin has besides its skills. A kind that it lacks is left out. */
export async function partsOf({ library, addresses }: Site, plugin: Plugin): Promise<PartGroup[]> {
  const files = new Map(plugin.files.map((file) => [file.location, file]));
  function hrefOf(location: string): string | undefined {
    const file = files.get(location);
    return file && addresses.href(pluginFileAddress(plugin, file));
  }
  const shown = (text: string | undefined) => text && truncate(maskSecrets(text), 300);
  const described = await agentsAndCommandsOf(plugin, library);
  const ofKind = (wanted: string, label: (name: string) => string) =>
    described
      .filter(({ kind }) => kind === wanted)
      .map(({ name, description, file }) => ({
        name: label(name),
        description: shown(description),
        href: hrefOf(file.location),
      }));
  const hooks = plugin.hooks.map(({ event, matcher, type, command, location }) => ({
    name: matcher ? `${event}, for ${truncate(matcher, 80)}` : event,
    href: hrefOf(location),
    description: type === 'command' ? undefined : `A hook of the type “${type}”.`,
    command: shown(command),
  }));
  const servers = plugin.servers.map(({ kind, name, command, url, location }) => ({
    name,
    href: hrefOf(location),
    description: SERVER_KINDS[kind],
    command: shown(command ?? url),
  }));
  return [
    { id: 'commands', title: 'Commands', parts: ofKind('command', (name) => `/${plugin.name}:${name}`) },
    { id: 'agents', title: 'Agents', parts: ofKind('agent', (name) => name) },
    { id: 'hooks', title: 'Hooks', parts: hooks },
    { id: 'servers', title: 'Servers', parts: servers },
  ].filter(({ parts }) => parts.length > 0);
}
