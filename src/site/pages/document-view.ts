import { bodyOf } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import type { MarkdownFile } from '../../model/skill.ts';
import type { Planned } from '../../publish/recipe.ts';
import { destinationsOf } from '../documents/destinations.ts';
import { renderDocument, type RenderedDocument } from '../documents/render-document.ts';
import type { SkeletonLayout } from '../documents/section-runs.ts';
import type { Site } from '../site.ts';
import { languageOf } from './language.ts';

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
