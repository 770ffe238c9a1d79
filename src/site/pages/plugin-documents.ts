import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { LocationIndex } from '../../library/link/location-index.ts';
import { documentReader } from '../../library/read/document-reader.ts';
import { sha256 } from '../../model/hashes.ts';
import { limits } from '../../model/limits.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import type { Link, SkillFile } from '../../model/skill.ts';
import type { Site } from '../site.ts';

const indexes = new WeakMap<Site, LocationIndex>();

/** A plugin's file as pages take a skill's. Markdown is parsed here, since only its page needs it. */
export async function readPluginFile(site: Site, plugin: Plugin, file: PluginFile): Promise<SkillFile> {
  const { library } = site;
  const isMarkdown = /\.(md|markdown)$/i.test(file.path) && file.size <= limits.markdownBytes;
  if (!isMarkdown) return { ...file, links: [] };
  const bytes = await library.read(file.location);
  const document = documentReader(library.remember, false)(bytes, sha256(bytes));
  const index = indexes.get(site) ?? new LocationIndex(library.locations, library.skills, new Map());
  indexes.set(site, index);

  const links = document.references.flatMap((reference): Link[] => {
    const isLink = reference.kind === 'link' || reference.kind === 'image';
    const [written = '', fragment] = reference.value.split('#');
    if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(written) || (!isLink && !/\w\/\S+$/.test(written))) return [];
    const path = unescape(written.replace(/\?.*/s, '')) || posix.basename(file.location);
    const inPlugin = path.replace(/^\$\{\w*PLUGIN_ROOT\}\//, '');
    const folder = path.startsWith('/') ? '.' : posix.dirname(file.location);
    const target = [`${folder}/${path}`, `${plugin.root}/${inPlugin}`]
      .map((location) => index.at(location, fragment && unescape(fragment)))
      .find(({ kind }) => kind !== 'missing' && kind !== 'outside');
    return target ? [{ ...reference, target }] : [];
  });
  return { ...file, document, links };
}
