import { posix } from 'node:path';
import { limits } from '../../model/limits.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import { isMarkdownFile, supportingFiles, type Skill, type SkillFile } from '../../model/skill.ts';
import {
  fileAddress,
  fileZipPath,
  pluginFileAddress,
  pluginPicturePath,
  PLUGINS_ADDRESS,
  rawPath,
  zipPath,
} from '../../publish/addresses.ts';
import { bytesAt } from '../../publish/file-content.ts';
import { recipe, type Planned } from '../../publish/recipe.ts';
import type { Route, RouteKind } from '../../publish/route.ts';
import { imageTypeOf } from '../media-types.ts';
import { filesInPatch, patchHolding } from '../pages/differences.ts';
import { documentView, readPluginFile, type DocumentView } from '../pages/document-view.ts';
import { originOf, type FileOrigin } from '../pages/file-link.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { pluginLink } from '../pages/plugin-card.ts';
import { pluginZipHref } from '../pages/plugin-install.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import { codeView, embeddedImage, type SourceView } from '../pages/source-view.ts';
import type { Site } from '../site.ts';
import { compressFiles, writeZip } from '../../publish/zip.ts';

export interface FilePage extends Page {
  kind: 'File';
  owner: SkillLink & { kind: 'skill' | 'plugin'; fileCount: number; zipHref?: string };
  file: {
    path: string;
    size: number;
    executable: boolean;
    isMarkdown: boolean;
    tokens?: number;
    rawHref?: string;
    /** A zip of this file alone, where it is too large to show and cannot be served as it is. */
    zipHref?: string;
  };
  /** Empty for a file that can only be downloaded. */
  view: SourceView & { document?: DocumentView };
  /** Leads to the change, where the library's patch adds or changes this file. */
  patchHref?: string;
  neighbours: { path: string; href: string }[];
  origin: FileOrigin;
}

/** A list of every file on every file's page would grow with the square of their number. */
const NEIGHBOURS = 12;

export const fileRoutes: RouteKind<Site> = {
  ofSkill: (site, skill) =>
    supportingFiles(skill).flatMap((file) => [
      pageRoute<FilePage>(site, fileAddress(skill, file), () => skillFilePage(site, skill, file)),
      ...(rawPath(skill, file) ? [] : downloadRoutes(site, fileAddress(skill, file), file)),
    ]),
  ofSite: (site) =>
    site.library.plugins.flatMap((plugin) =>
      plugin.files.flatMap((file) => [
        pageRoute<FilePage>(site, pluginFileAddress(plugin, file), () => pluginFilePage(site, plugin, file)),
        ...pluginFileRoutes(site, plugin, file),
      ]),
    ),
};

function pluginFileRoutes(site: Site, plugin: Plugin, file: PluginFile): Route[] {
  const path = pluginPicturePath(plugin, file);
  return path
    ? [{ path, plan: () => bytesAt(site.library, file.location) }]
    : downloadRoutes(site, pluginFileAddress(plugin, file), file);
}

async function skillFilePage(site: Site, skill: Skill, file: SkillFile): Promise<PagePlan<FilePage>> {
  const { addresses } = site;
  const { files } = skill;
  const raw = rawPath(skill, file);
  const patched = patchHolding(skill, file.location);
  const zipHref = addresses.href(zipPath(skill));
  const owner = { kind: 'skill', ...skillLink(site, skill), fileCount: files.length, zipHref } as const;
  return {
    ...(await pageOf(site, owner, fileAddress(skill, file), file, raw && addresses.href(raw))),
    section: '',
    patchHref: patched && `${addresses.skill(patched)}#page.changes`,
    neighbours: around(files, file).map((other) => ({
      path: other.path,
      href: addresses.file(skill, other),
    })),
    origin: originOf(site, skill, [file]),
  };
}

async function pluginFilePage(site: Site, plugin: Plugin, file: PluginFile): Promise<PagePlan<FilePage>> {
  const { files } = plugin;
  const zipHref = pluginZipHref(site, plugin);
  const owner = { kind: 'plugin', ...pluginLink(site, plugin), fileCount: files.length, zipHref } as const;
  const isPatched = filesInPatch(plugin.vendored?.patch ?? '').some(({ path }) => path === file.path);
  const picture = pluginPicturePath(plugin, file);
  const read = await readPluginFile(site, plugin, file);
  return {
    ...(await pageOf(
      site,
      owner,
      pluginFileAddress(plugin, file),
      read,
      picture && site.addresses.href(picture),
    )),
    section: PLUGINS_ADDRESS,
    patchHref: isPatched ? `${owner.href}#page.changes` : undefined,
    neighbours: around(files, file).map((other) => ({
      path: other.path,
      href: site.addresses.href(pluginFileAddress(plugin, other)),
    })),
    origin: {
      href: site.sourceOf(plugin.vendored ? 'blob' : 'edit', file.location),
      isEditable: !plugin.vendored,
      updated: site.lastUpdated([read]),
    },
  };
}

async function pageOf(
  site: Site,
  owner: FilePage['owner'],
  address: string,
  file: SkillFile,
  rawHref?: string,
) {
  const { path, size, executable, document } = file;
  const tokens = document?.tokens.whole || undefined;
  const zipHref = !rawHref && needsDownload(file) ? site.addresses.href(fileZipPath(address)) : undefined;
  return {
    kind: 'File' as const,
    title: `${path} · ${owner.name}`,
    description: `A file of the ${owner.name} ${owner.kind}.`,
    owner,
    file: { path, size, executable, isMarkdown: document !== undefined, tokens, rawHref, zipHref },
    view: await viewOf(site, file, rawHref),
  };
}

function around<File>(files: File[], file: File): File[] {
  const start = Math.max(0, Math.min(files.indexOf(file) - NEIGHBOURS / 2, files.length - NEIGHBOURS));
  return files.slice(start, start + NEIGHBOURS);
}

async function viewOf(site: Site, file: SkillFile, rawHref?: string): Promise<Planned<FilePage['view']>> {
  if (file.size === 0) return {};
  if (isMarkdownFile(file)) return { document: await documentView(site, file) };
  const type = imageTypeOf(file.path);
  if (rawHref && type) return { image: rawHref };
  if (file.size > limits.shownTextBytes) return {};
  return {
    image: type && embeddedImage({ type, bytes: bytesAt(site.library, file.location) }),
    code: codeView(file),
  };
}

type File = Pick<SkillFile, 'path' | 'location' | 'size' | 'executable'>;

const zipOf = recipe('file zip', async (files: Parameters<typeof compressFiles>[0]) =>
  writeZip(await compressFiles(files), ''),
);

const needsDownload = ({ size }: File) => size > limits.shownTextBytes;

/** It is a zip because a host would run an HTML or JavaScript file on the site's own origin. */
function downloadRoutes({ library }: Site, pageAddress: string, file: File): Route[] {
  const { path, location, executable } = file;
  const name = posix.basename(path).replaceAll('\\', '-');
  const plan = () => zipOf([{ path: name, executable, bytes: bytesAt(library, location) }]);
  return needsDownload(file) ? [{ path: fileZipPath(pageAddress), plan }] : [];
}
