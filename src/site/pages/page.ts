import type { Layer } from '../../model/skill.ts';
import type { TokenCost } from '../../model/tokens.ts';
import { recipe, shared, type Planned } from '../../publish/recipe.ts';
import type { Route } from '../../publish/route.ts';
import type { Site } from '../site.ts';
import type { Frame } from './frame.ts';
import type { SkillLink } from './skill-row.ts';

/** A page is plain data. The theme sees that and the frame, and nothing else, so their hash says when it changed. */
export interface Page {
  /** The name of its component in theme/pages/. */
  kind: string;
  address: string;
  title: string;
  description: string;
  /** The address of the header's link that it belongs under. */
  section?: string;
  /** A link to the same content as Markdown. */
  markdownHref?: string;
  /** The link that search engines should use, where that is not its own address. */
  canonicalHref?: string;
  /** A link to a stylesheet that only this page needs. */
  styleHref?: string;
  /** A link that the browser goes on to at once. */
  redirectHref?: string;
  /** Keeps it from search engines. */
  unlisted?: boolean;
}

/** A link to a page, in a grid of them. */
export interface Card {
  name: string;
  href: string;
  description?: string;
  /** Such as "2 skills". */
  contents?: string[];
  id?: string;
}

/** What a route says of its page. Without a description, a page gets the site's. */
export type PagePlan<Data extends Page> = {
  [Key in keyof Omit<Data, 'address' | 'description'>]: Planned<Data[Key]>;
} & { description?: string };

/** What the built-in guides say of the library. */
export interface LibrarySummary {
  skillCount: number;
  skillsIn: Record<Layer, number>;
  sourceCount: number;
  tokens: TokenCost;
  /** The install address of some skill. */
  example?: string;
  collections: { title: string; address: string }[];
  overrides: SkillLink[];
}

export interface BuiltInGuide {
  slug: string;
  library: LibrarySummary;
}

/** The components, as `scripts/compile.js` compiled them. */
export interface Theme {
  renderPage(frame: Frame, page: Page): Promise<string>;
  /** Gives only its text, without a page around it. */
  renderGuide(frame: Frame, guide: BuiltInGuide): Promise<string>;
}

export const loadTheme = () =>
  import(new URL('../../theme/entry.mjs', import.meta.url).href) as Promise<Theme>;

const html = recipe('page', async ({ frame, page }: { frame: Frame; page: Page }) =>
  (await loadTheme()).renderPage(frame, page),
);

/** An address that ends with `.html` is a file of its own, which the sitemap leaves out. */
export function pageRoute<Data extends Page>(
  site: Site,
  address: string,
  gather: () => PagePlan<Data> | Promise<PagePlan<Data>>,
): Route {
  const isFile = address.endsWith('.html');
  async function planPage(): Promise<Planned<Page>> {
    const data = await gather();
    return {
      ...data,
      address,
      description: data.description || site.description,
    } as unknown as Planned<Page>;
  }
  return {
    path: isFile ? address : `${address}index.html`,
    address: isFile ? undefined : address,
    plan: async () => html({ frame: site.frame, page: await planPage() }),
    planPage: async () => shared<Page>(await planPage()),
  };
}
