import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { bodyOf } from '../../model/document.ts';
import { oncePer } from '../../model/lazy.ts';
import { limits } from '../../model/limits.ts';
import type { MarkdownFile, Link, SkillFile } from '../../model/skill.ts';
import type { Planned } from '../../publish/recipe.ts';
import { destinationsOf } from '../documents/destinations.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import type { SkeletonLayout } from '../documents/skeleton-order.ts';
import type { Site } from '../site.ts';
import { languageOf } from './language.ts';
import { LocationIndex } from '../../library/link/location-index.ts';
import { documentReader } from '../../library/read/document-reader.ts';
import { sha256 } from '../../model/hashes.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';

/** A Markdown file of a skill, as its page shows it. */
export interface DocumentView {
  body: RenderedDocument;
  language?: string;
  /** As written, with its fences; empty where there is none. */
  frontmatter: string;
}

export async function documentView(
  { library, addresses, transform }: Site,
  { document, links }: Pick<MarkdownFile, 'document' | 'links'>,
  layout?: SkeletonLayout,
): Promise<Planned<DocumentView>> {
  return {
    body: renderDocument(document, await destinationsOf(links, library, addresses), layout, transform),
    language: languageOf(bodyOf(document)),
    frontmatter: document.text.slice(0, Math.min(document.bodyStart, limits.shownTextBytes)).trimEnd(),
  };
}

const indexOf = oncePer(
  ({ library }: Site) => new LocationIndex(library.locations, library.skills, new Map()),
);

/** A plugin's file as pages take a skill's. Markdown is parsed here, since only its page needs it. */
export async function readPluginFile(site: Site, plugin: Plugin, file: PluginFile): Promise<SkillFile> {
  const { library } = site;
  const isMarkdown = /\.(md|markdown)$/i.test(file.path) && file.size <= limits.markdownBytes;
  if (!isMarkdown) return { ...file, links: [] };
  const bytes = await library.read(file.location);
  const document = documentReader(library.remember, false)(bytes, sha256(bytes));

  const links = document.references.flatMap((reference): Link[] => {
    const isLink = reference.kind === 'link' || reference.kind === 'image';
    const [written = '', fragment] = reference.value.split('#');
    if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(written) || (!isLink && !/\w\/\S+$/.test(written))) return [];
    const path = unescape(written.replace(/\?.*/s, '')) || posix.basename(file.location);
    const inPlugin = path.replace(/^\$\{\w*PLUGIN_ROOT\}\//, '');
    const folder = path.startsWith('/') ? '.' : posix.dirname(file.location);
    const target = [`${folder}/${path}`, `${plugin.root}/${inPlugin}`]
      .map((location) => indexOf(site).at(location, fragment && unescape(fragment)))
      .find(({ kind }) => kind !== 'missing' && kind !== 'outside');
    return target ? [{ ...reference, target }] : [];
  });
  return { ...file, document, links };
}
