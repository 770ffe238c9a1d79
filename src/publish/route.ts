import type { Skill } from '../model/skill.ts';
import { recipe, type Pending } from './recipe.ts';

export type Content = Uint8Array | string;

/** The files of a folder, by path within it. */
export type FolderContent = [path: string, content: Content][];

/** One entry of the route table. */
export interface Route {
  /** From the site's top. It ends with a slash for a folder whose files are known only once they are made. */
  path: string;
  /** Set for a page that the sitemap lists. */
  address?: string;
  /** Set where another thread takes long to make it, so that a build starts it first. */
  isSlow?: boolean;
  /** Gathers the inputs, and does none of the heavy work. The result has their hash, and makes the content. */
  plan(): Pending<Content | FolderContent> | Promise<Pending<Content | FolderContent>>;
  /** Set for a page of the theme. It gives the page as data, for an Astro project to render. */
  planPage?(): Promise<Pending<unknown>>;
}

/** Lists the routes of one kind. Listing is cheap: the work belongs in each route's `plan`. */
export interface RouteKind<Context> {
  ofSite?(context: Context): Route[];
  /** Where a path holds the skill's slug, `dev` finds its route without listing any other skill's. */
  ofSkill?(context: Context, skill: Skill): Route[];
}

export const jsonFile = recipe('json', (data: unknown) => `${JSON.stringify(data, null, 2)}\n`);
