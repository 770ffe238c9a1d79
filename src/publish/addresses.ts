// Every address of the site. Each is relative to the site's top and is not URL-encoded; `encodePath` does that.
import { SkillsiteError } from '../model/errors.ts';
import { sha256 } from '../model/hashes.ts';
import { oncePer } from '../model/lazy.ts';
import type { Plugin } from '../model/plugin.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { slugDispenser, slugify } from '../model/text.ts';
import { isInert } from './inert.ts';

export const CATALOG_PATH = 'catalog.json';
export const LLMS_PATH = 'llms.txt';
export const DOWNLOADS_FOLDER = 'downloads/';
export const LEGACY_INDEX_PATH = '.well-known/skills/index.json';
export const LIBRARY_INDEX_PATH = '.well-known/agent-skills/skillsite.json';
export const SITEMAP_PATH = 'sitemap.xml';
export const GUIDES_ADDRESS = 'guides/';
/** No guide's slug can hold an underscore. */
export const GUIDE_ASSETS_FOLDER = 'guides/mdx_assets/';
export const HEALTH_ADDRESS = 'health/';
export const SOURCES_ADDRESS = 'sources/';
/** Readers' links lead here too, so it shows the same page. */
export const BASE_LAYER_ADDRESS = 'base-layer/';
/** The same list as the home page's, for a site whose home page is an Astro project's own. */
export const CATALOG_ADDRESS = 'catalog/';
/** The catalog too, for a reader who cuts the name off a skill's address. */
export const SKILLS_ADDRESS = 'skills/';
export const WHOLE_CATALOG_ADDRESS = 'catalog/all/';
export const SKILLS_PER_PAGE = 60;
export const NOT_FOUND_PATH = '404.html';
export const SEARCH_ADDRESS = 'search/';
export const SEARCH_INDEX_PATH = 'search-index.json';
/** Not `pagefind/`, where an Astro project's own search keeps its index. */
export const FULL_TEXT_FOLDER = 'full-text/';
export const REDIRECTS_PATH = '_redirects';
export const CHANGES_ADDRESS = 'changes/';
export const FEED_PATH = 'feed.xml';

/** A skill, or a name that one had. */
type Slugged = Pick<Skill, 'slug'>;

export const historyAddress = (skill: Slugged) => `history/${skill.slug}/`;
export const guideAddress = (slug: string) => `${GUIDES_ADDRESS}${slug}/`;
export const catalogAddress = (pageNumber: number) => `${CATALOG_ADDRESS}${pageNumber}/`;
export const folderId = (path: string) => `folder.${slugify(path)}`;

/** The index that a client looks for beneath an install address. The site's own address is ''. */
export const indexPath = (address: string) => `${address}.well-known/agent-skills/index.json`;

/** The skill's page, which is its install address too. */
export const skillAddress = (skill: Slugged) => `skills/${skill.slug}/`;

/** The source's page, which is its install address too. */
export const sourceAddress = (source: { slug: string }) => `${SOURCES_ADDRESS}${source.slug}/`;

/** The collection's page, which is its install address too. */
export const collectionAddress = (collection: { name: string }) => `collections/${collection.name}/`;

/** Sixty characters of any script fit the 255 bytes that a folder's name may take. */
const shortSlug = (path: string) => slugify(Array.from(slugify(path)).slice(-60).join('')) || 'file';

/** The page of a licence or notice file. The hash tells apart locations that have one slug. */
export const licenseAddress = (location: string) =>
  `licenses/${shortSlug(location)}-${sha256(location).slice(0, 6)}/`;

export const TOPICS_ADDRESS = 'topics/';
export const topicAddress = (topic: { slug: string }) => `${TOPICS_ADDRESS}${topic.slug}/`;

export const MARKETPLACE_PATH = 'marketplace.json';
export const PLUGINS_ADDRESS = 'plugins/';
export const pluginAddress = (plugin: { slug: string }) => `${PLUGINS_ADDRESS}${plugin.slug}/`;
export const pluginZipPath = (name: string) => `marketplace/${name}.zip`;

const fileSlugsOf = oncePer(({ files }: Skill | Plugin) => {
  const unique = slugDispenser();
  return new Map(files.map(({ path }) => [path, unique(shortSlug(path))]));
});
const fileSlug = (owner: Skill | Plugin, file: { path: string }) => fileSlugsOf(owner).get(file.path);

/** The page of one of the skill's files. */
export function fileAddress(skill: Skill, file: SkillFile): string {
  if (file.path === skill.entry.path) return skillAddress(skill);
  return `files/${skill.slug}/${fileSlug(skill, file)}/`;
}

/** The page of a file of the plugin that belongs to no skill. */
export const pluginFileAddress = (plugin: Plugin, file: { path: string }) =>
  `${pluginAddress(plugin)}files/${fileSlug(plugin, file)}/`;

/** Where a plugin's picture is served as it is. Undefined for any other file. */
export function pluginPicturePath(plugin: Plugin, file: { path: string }): string | undefined {
  const extension = /\.(png|jpe?g|gif|webp|avif)$/i.exec(file.path)?.[0];
  return extension && `${pluginFileAddress(plugin, file)}picture${extension.toLowerCase()}`;
}

/** Installs the skill with its `linkedSkills`. It exists only where there are some, and has no page. */
export const withLinksAddress = (skill: Slugged) => `with-links/${skill.slug}/`;

/** The download for people and uploads, with the skill in one folder. Every skill has one. */
export const zipPath = (skill: Slugged) => `${DOWNLOADS_FOLDER}${skill.slug}.zip`;

/** The download of one file that is too large for its page to show. */
export const fileZipPath = (pageAddress: string) => `${pageAddress}download.zip`;

/** The archive that indexes point at, with SKILL.md at its top. */
export const archivePath = (skill: Skill) => `archives/${skill.slug}.zip`;

/** Where the 0.1.0 index has a file of the skill. */
export const legacyPath = (indexName: string, file: { path: string }) =>
  `.well-known/skills/${indexName}/${file.path}`;

export const rawSkillPath = (skill: Slugged) => `${skillAddress(skill)}SKILL.md`;

/** Where a file of the skill is served as it is; undefined when it is only in the archives. */
export function rawPath(skill: Skill, file: { path: string }): string | undefined {
  return isLoose(file.path) ? skillAddress(skill) + file.path : undefined;
}

/** Hosts drop dot-paths, and a folder named `index.html` would take the place of the skill's page. */
function isLoose(path: string): boolean {
  return isInert(path) && !/(^|\/)\.|^index\.html\/|[\\\p{Cc}]/iu.test(path);
}

/** A path as part of a URL. It is safe in a Markdown link and a shell command as well. */
export function encodePath(path: string): string {
  return encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

export interface Repository {
  /** Its web page. */
  url: string;
  branch: string;
  /** The library's folder within it: empty, or ending with a slash. */
  prefix: string;
}

/** Turns addresses, which are relative to the site's top, into links. */
export class Addresses {
  /** Starts and ends with a slash. */
  readonly base: string;
  readonly origin?: string;
  readonly repository?: Repository;

  /** A path in `site` serves as the base when no other is given. */
  constructor({ site, base, repository }: { site?: string; base?: string; repository?: Repository }) {
    const url = site !== undefined && URL.canParse(site) ? new URL(site) : undefined;
    // Readers paste the origin into a shell, and a URL's host may hold `$(`, `;` and quotes.
    if (site !== undefined && !/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(url?.origin ?? '')) {
      throw new SkillsiteError(
        `The site "${site}" is not a web address.`,
        'Give one such as https://example.com.',
      );
    }
    const parts = (base ?? url?.pathname ?? '').split('/').filter(Boolean);
    if (parts.some((part) => /^\.\.?$|[^\p{L}\p{N}._~@%+-]/u.test(part))) {
      throw new SkillsiteError(
        `The base "${base ?? url?.pathname}" is not a plain path.`,
        'Give one such as /org/repo/. A whole address goes in --site.',
      );
    }
    this.base = new URL(['', ...parts, ''].join('/'), 'http://localhost').pathname;
    this.origin = url?.origin;
    this.repository = repository;
  }

  href(address: string, anchor?: string): string {
    return this.base + encodePath(address) + (anchor ? `#${encodeURIComponent(anchor)}` : '');
  }

  /** The full URL, where the site's own is known. */
  absolute(address: string): string | undefined {
    return this.origin && this.origin + this.href(address);
  }

  skill(skill: Skill): string {
    return this.href(skillAddress(skill));
  }

  file(skill: Skill, file: SkillFile): string {
    return this.href(fileAddress(skill, file));
  }

  /** A commit on the repository's site. */
  commit(id: string): string | undefined {
    return this.repository && `${this.repository.url.replace(/(\.git)?\/*$/, '')}/commit/${id}`;
  }

  /** A file of the library on its repository's site. GitLab reads GitHub's form of these too. */
  inRepository(action: 'blob' | 'edit', location: string): string | undefined {
    if (!this.repository) return undefined;
    const { url, branch, prefix } = this.repository;
    const target = new URL(encodePath(prefix + location), 'file:///').pathname;
    return `${url.replace(/(\.git)?\/*$/, '')}/${action}/${encodePath(branch)}${target}`;
  }
}
