import { isWithin, pathFrom } from '../../model/paths.ts';
import type { PluginFile } from '../../model/plugin.ts';
import type { Link, LinkTarget } from '../../model/skill.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import {
  SOURCES_ADDRESS,
  fileAddress,
  folderId,
  pluginAddress,
  pluginFileAddress,
  pluginPicturePath,
  rawPath,
  skillAddress,
  type Addresses,
} from '../../publish/addresses.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';
import { anchorOfLine } from '../../markdown/html/line-anchors.ts';
import type { Destinations } from '../../markdown/html/link-tags.ts';

/** Embedded images are repeated at each use, so a page gets a budget for them. */
const EMBEDDED_BYTES = 2 * 1024 * 1024;

/** Points a document's resolved links at the site's pages. */
export async function destinationsOf(
  links: Link[],
  library: PublishedLibrary,
  addresses: Addresses,
): Promise<Destinations> {
  const destinations: Destinations = { hrefs: new Map(), images: new Map() };
  let bytesLeft = EMBEDDED_BYTES;
  for (const { kind, value, target } of links) {
    const inPlugin = target.kind === 'repository' ? placeInPlugin(target.location, library) : undefined;
    const href = inPlugin ? addresses.href(inPlugin.address, inPlugin.anchor) : hrefOf(target, addresses);
    if (href !== undefined) destinations.hrefs.set(`${kind} ${value}`, href);
    if (kind !== 'image') continue;
    const file = target.kind === 'file' ? target.file : inPlugin?.file;
    if (!file) continue;
    const type = imageTypeOf(file.path);
    const loose = target.kind === 'file' ? rawPath(target.skill, file) : inPlugin?.picture;
    if (type && loose) destinations.images.set(value, addresses.href(loose));
    else if (type && (bytesLeft -= file.size) >= 0) {
      destinations.images.set(value, dataUrl(type, await library.read(file.location)));
    } else destinations.images.delete(value);
  }
  return destinations;
}

/** The page that shows a file or folder which lies in a plugin and in no skill. */
function placeInPlugin(
  location: string,
  { plugins }: PublishedLibrary,
): { address: string; anchor?: string; file?: PluginFile; picture?: string } | undefined {
  for (const plugin of plugins) {
    const file = plugin.files.find((each) => each.location === location);
    if (file)
      return { address: pluginFileAddress(plugin, file), file, picture: pluginPicturePath(plugin, file) };
  }
  for (const plugin of plugins.filter(({ root }) => root !== undefined && isWithin(root, location))) {
    const { root = '.', files, skills } = plugin;
    const [address, path] = [pluginAddress(plugin), pathFrom(root, location)];
    if (location === root) return { address };
    if (skills.some((skill) => isWithin(location, skill.path))) return { address, anchor: 'page.skills' };
    if (files.some((file) => isWithin(path, file.path))) return { address, anchor: folderId(path) };
  }
  return undefined;
}

function hrefOf(target: LinkTarget, addresses: Addresses): string | undefined {
  switch (target.kind) {
    case 'file': {
      const { skill, file, anchor = '' } = target;
      const known = [anchor, anchor.toLowerCase()].find((id) => file.document?.anchors.has(id));
      const line = Number(/^L(\d+)/.exec(anchor)?.[1]);
      return addresses.href(fileAddress(skill, file), known ?? (line ? anchorOfLine(file, line) : undefined));
    }
    case 'folder':
      return addresses.href(skillAddress(target.skill), folderId(target.path));
    case 'repository': {
      const href = addresses.inRepository('blob', target.location);
      return href && target.anchor ? `${href}#${encodeURIComponent(target.anchor)}` : href;
    }
    case 'outside':
      // A library in a subfolder may link to the rest of its repository.
      return addresses.repository?.prefix ? addresses.inRepository('blob', target.location) : undefined;
    case 'pinned':
      return addresses.href(SOURCES_ADDRESS);
    case 'missing':
      return undefined;
  }
}
