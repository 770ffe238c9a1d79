import { inspectPlugin } from '../../capabilities/inspect.ts';
import { isScript } from '../../model/scripts.ts';
import { pluginLicensePlaces } from '../../library/licenses.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Plugin } from '../../model/plugin.ts';
import { pluginAddress, pluginFileAddress, PLUGINS_ADDRESS, sourceAddress } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { capabilityPanel, type CapabilityPanel } from '../pages/capability-panel.ts';
import { documentView, type DocumentView } from '../pages/document-view.ts';
import { treeOf, type Folder } from '../pages/file-tree.ts';
import { licenseView, type LicenseView } from '../pages/license-view.ts';
import { findingsInEntry, findingViews, type FindingView } from '../pages/finding-view.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { contentsOf, pluginCategories, pluginLink, type PluginCategory } from '../pages/plugin-card.ts';
import { readPluginFile } from '../pages/plugin-documents.ts';
import { pluginInstall, type PluginInstall } from '../pages/plugin-install.ts';
import { partsOf, type PartGroup } from '../pages/plugin-parts.ts';
import { skillRow, type SkillRow } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';
import { filesInPatch, type Difference } from '../pages/differences.ts';

type Fields = 'name' | 'description' | 'version' | 'category' | 'keywords' | 'author' | 'homepage' | 'remote';

export interface PluginPage extends Page {
  kind: 'Plugin';
  plugin: Pick<Plugin, Fields>;
  contents: string[];
  license?: LicenseView;
  /** Set on a vendored plugin. */
  source?: { name: string; href: string; ownName: string };
  differences: Difference[];
  install: PluginInstall;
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
  categories: PluginCategory[];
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
