import type { Nodes } from 'mdast';
import type { Reference } from '../../model/document.ts';
import type { Highlight } from './highlight.ts';

/** The HTML of each formula and diagram that could be drawn. Any other is shown as its source. */
export type Figures = Map<Nodes, string>;

/** What rendering a document needs to know of the site around it. */
export interface RenderHooks {
  /** The page that a reference leads to, if the site has one. */
  hrefFor(kind: Reference['kind'], value: string): string | undefined;
  /** The address of an image that the site itself serves. */
  imageFor(value: string): string | undefined;
  highlight: Highlight;
  figures?: Figures;
}
