import type { Collection } from '../library/collections.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Library } from '../model/library.ts';
import type { Skill, SkillFile } from '../model/skill.ts';
import type { Addresses } from './addresses.ts';
import type { Assets } from './assets.ts';
import type { ContentCache } from '../cache/content-cache.ts';
import type { Guide } from './guides/guide.ts';

export type Content = Uint8Array | string;

/** By path from the site's top. Nothing is rendered until it is asked for, so `dev` pays for one page. */
export type FileMap = Map<string, () => Promise<Content>>;

/** What every page may draw on. It holds nothing of an internal skill. */
export interface Site {
  title: string;
  description: string;
  library: Library;
  addresses: Addresses;
  assets: Assets;
  collections: Collection[];
  guides: Guide[];
  diagnostics: Diagnostic[];
  cache: ContentCache;
  findingsOf(skill: Skill): Diagnostic[];
  similarTo(skill: Skill): Skill[];
  /** A file's address on its repository's site, where that is known. */
  sourceOf(action: 'blob' | 'edit', location: string): string | undefined;
  /** The day of the last commit to any of the files, as `2026-01-31`, where git knows it. */
  lastUpdated(files: SkillFile[]): string | undefined;
}
