import type { MarkdownDocument } from '../../model/document.ts';

/** An MDX guide, once its code has run. */
export interface CompiledGuide {
  html: string;
  /** What its components and imports bring. */
  css: string;
  /** The pictures, fonts and scripts that it uses, by their addresses. */
  assets: [path: string, bytes: Uint8Array][];
}

export interface Guide {
  slug: string;
  title: string;
  description?: string;
  /** The library's own guides have these. A built-in one is the theme's MDX file of the same slug. */
  location?: string;
  document?: MarkdownDocument;
  compiled?: CompiledGuide;
  /** Why it did not compile. Its own page fails with this, which stops a build but not `dev`. */
  failure?: string;
}

/** Introduces the home page, in the README's place. */
export const INDEX_GUIDE = 'index';
export const INSTALL_GUIDE = 'installing';
export const TIERS_GUIDE = 'three-tiers';

export const BUILT_IN_GUIDES: Guide[] = [
  {
    slug: 'how-skills-work',
    title: 'How skills work',
    description: 'What an agent loads and when, and how to read a skill’s page.',
  },
  {
    slug: INSTALL_GUIDE,
    title: 'Installing skills',
    description: 'One skill, a collection or the whole library, for each agent.',
  },
  {
    slug: TIERS_GUIDE,
    title: 'Three tiers of knowledge',
    description: 'Sources, this library and a project’s AGENTS.md, and which one wins.',
  },
];
