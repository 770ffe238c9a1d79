import type { PublishedHistory } from '../history/published-history.ts';
import type { Collection } from '../library/collections.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import type { Pending } from '../publish/recipe.ts';
import type { Finding } from '../model/finding.ts';
import type { Frame } from './pages/frame.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import type { Addresses } from '../publish/addresses.ts';
import type { Assets } from './assets.ts';
import type { ContentCache } from '../cache/content-cache.ts';
import type { Transform } from './documents/render-document.ts';
import type { Guide } from './guides/guide.ts';

/** What routes draw on. The theme never sees it. It holds nothing of an internal skill. */
export interface Site {
  title: string;
  description: string;
  library: PublishedLibrary;
  /** Where the library lies. No output may show it. */
  folder: string;
  addresses: Addresses;
  assets: Assets;
  frame: Pending<Frame>;
  /** Those that opening the site gave. */
  warnings: Finding[];
  collections: Collection[];
  guides: Guide[];
  diagnostics: Diagnostic[];
  cache: ContentCache;
  /** Where links to the catalog go: the home page, unless an Astro project has its own there. */
  catalogAddress: string;
  transform?: Transform;
  /** Whether the route table has a file at that path. Only a route's `plan` may ask. */
  hasFile(path: string): boolean;
  /** Undefined where git tracks none of the library. It is slow, so only a route's `plan` may ask. */
  history(): Promise<PublishedHistory | undefined>;
  findingsOf(skill: Skill): Diagnostic[];
  similarTo(skill: Skill): Skill[];
  /** A file's address on its repository's site, where that is known. */
  sourceOf(action: 'blob' | 'edit', location: string): string | undefined;
  /** The day of the last commit to any of the files, as `2026-01-31`, where git knows it. */
  lastUpdated(files: SkillFile[]): string | undefined;
  /** The same in seconds, which orders the changes of one day. */
  lastCommitTime(files: SkillFile[]): number | undefined;
}
