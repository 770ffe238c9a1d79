import { SkillsiteError } from '../model/errors.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import { slugDispenser, slugify } from '../model/text.ts';
import { encodePath, skillAddress } from '../publish/routes.ts';

export interface Repository {
  /** Its web page. */
  url: string;
  branch: string;
  /** The library's folder within it: empty, or ending with a slash. */
  prefix: string;
}

export const GUIDES_ADDRESS = 'guides/';
export const HEALTH_ADDRESS = 'health/';
export const BASE_LAYER_ADDRESS = 'base-layer/';
export const WHOLE_CATALOG_ADDRESS = 'catalog/all/';
export const NOT_FOUND_PATH = '404.html';
export const SEARCH_INDEX_PATH = 'search-index.json';
export const FULL_TEXT_FOLDER = 'pagefind/';

export const guideAddress = (slug: string) => `${GUIDES_ADDRESS}${slug}/`;
export const catalogAddress = (pageNumber: number) => (pageNumber === 1 ? '' : `catalog/${pageNumber}/`);
export const folderId = (path: string) => `folder.${slugify(path)}`;

/** Turns addresses, which are relative to the site's top, into links. */
export class Addresses {
  /** Starts and ends with a slash. */
  readonly base: string;
  readonly origin?: string;
  readonly repository?: Repository;
  readonly #fileSlugs = new WeakMap<Skill, Map<string, string>>();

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

  fileAddress(skill: Skill, file: SkillFile): string {
    if (file.path === skill.entry.path) return skillAddress(skill);
    let slugs = this.#fileSlugs.get(skill);
    if (!slugs) {
      const unique = slugDispenser();
      // Sixty characters of any script fit the 255 bytes that a folder's name may take.
      const slugOf = (path: string) => slugify(Array.from(slugify(path)).slice(-60).join('')) || 'file';
      slugs = new Map(skill.files.map(({ path }) => [path, unique(slugOf(path))]));
      this.#fileSlugs.set(skill, slugs);
    }
    return `files/${skill.slug}/${slugs.get(file.path)}/`;
  }

  file(skill: Skill, file: SkillFile): string {
    return this.href(this.fileAddress(skill, file));
  }

  /** A file of the library on its repository's site. GitLab reads GitHub's form of these too. */
  inRepository(action: 'blob' | 'edit', location: string): string | undefined {
    if (!this.repository) return undefined;
    const { url, branch, prefix } = this.repository;
    const target = new URL(encodePath(prefix + location), 'file:///').pathname;
    return `${url.replace(/(\.git)?\/*$/, '')}/${action}/${encodePath(branch)}${target}`;
  }
}
