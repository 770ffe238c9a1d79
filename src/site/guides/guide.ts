import type { RenderedDocument } from '../documents/render-document.ts';

export interface Guide {
  slug: string;
  title: string;
  description?: string;
  /** The library's own guides have these. A built-in one is the theme's MDX file of the same slug. */
  location?: string;
  body?: RenderedDocument;
}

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
    description: 'One skill, a collection or the whole library, for each harness.',
  },
  {
    slug: TIERS_GUIDE,
    title: 'Three tiers of knowledge',
    description: 'The base layer, this library and a project’s AGENTS.md, and which one wins.',
  },
];
