import type { Nodes } from 'mdast';
import type { Highlight } from './highlight.ts';
import type { OpenLink } from './link-tags.ts';

/** The HTML of each formula and diagram that could be drawn. Any other is shown as its source. */
export type Figures = Map<Nodes, string>;

/** What rendering a document needs beside its tree. None of it depends on the site. */
export interface RenderHooks {
  /** Gives what stands in for a link until `closeLinks` knows where it leads. */
  leaveOpen(link: OpenLink): string;
  highlight: Highlight;
  figures?: Figures;
}
