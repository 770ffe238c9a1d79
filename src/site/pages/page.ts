import type { Collection } from '../../library/collections.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import type { Guide } from '../guides/guide.ts';
import type { RenderedDocument } from '../documents/render-document.ts';

export interface Filter {
  /** Its parameter in the URL. */
  name: 'group' | 'tag' | 'layer';
  label: string;
  /** The commonest first. */
  values: { value: string; count: number }[];
}

export interface CatalogPage {
  kind: 'catalog';
  skills: Skill[];
  filters: Filter[];
  /** Unset on the page that lists every skill of a library of several pages. */
  pageNumber?: number;
  pageCount: number;
}

/** How a skill differs from the one that it replaces, or from upstream. */
export interface Difference {
  /** Unset for a patch. */
  overridden?: Skill;
  /** A unified diff; empty where the files are the same. */
  diff: string;
}

export interface SkillPage {
  kind: 'skill';
  skill: Skill;
  body: RenderedDocument;
  differences: Difference[];
}

export interface FilePage {
  kind: 'file';
  skill: Skill;
  file: SkillFile;
  body?: RenderedDocument;
  image?: string;
  code?: { html: string; lineCount: number };
}

export type PageBody = { title: string; description?: string } & (
  | CatalogPage
  | SkillPage
  | FilePage
  | { kind: 'collection'; collection: Collection }
  | { kind: 'guide'; guide: Guide }
  | { kind: 'guides' | 'health' | 'base-layer' | 'not-found' }
);

export type Page = PageBody & { address: string };
