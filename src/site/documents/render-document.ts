import type { Heading, RootContent } from 'mdast';
import { parseMarkdown } from '../../markdown/parse.ts';
import { plainText } from '../../markdown/tree.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import { escapeHtml } from '../../model/text.ts';
import { documentText } from '../../publish/file-content.ts';
import { recipe, shared, type Pending } from '../../publish/recipe.ts';
import { BlockRenderer, type OutlineEntry } from '../../markdown/html/block-renderer.ts';
import { problemWords } from '../../validate/problem-words.ts';
import { hooksFor, type Destinations } from './destinations.ts';
import { renderInSkeletonOrder, type SkeletonLayout } from './skeleton-order.ts';

export interface RenderedDocument {
  /** The `#` heading that opens the document, if one does. It is not part of `html`. */
  title?: { id: string; text: string; html: string };
  html: string;
  outline: OutlineEntry[];
}

interface Source {
  text: string;
  bodyStart: number;
  hrefs: [string, string][];
  images: [string, string][];
  layout?: SkeletonLayout;
}

const rendered = recipe('html', renderMarkdown, { cached: true });

/** The body as written, or in the fixed order where a layout is given. */
export function renderDocument(
  document: MarkdownDocument,
  { hrefs, images }: Destinations,
  layout?: SkeletonLayout,
): Pending<RenderedDocument> {
  if (document.problem) return shared<RenderedDocument>({ html: unparsed(document), outline: [] });
  const { bodyStart } = document;
  return rendered({
    text: documentText(document),
    bodyStart,
    hrefs: [...hrefs],
    images: [...images],
    layout,
  });
}

export function renderMarkdown({ text, bodyStart, hrefs, images, layout }: Source): RenderedDocument {
  const tree = parseMarkdown(text, bodyStart);
  const renderer = new BlockRenderer(tree, hooksFor({ hrefs: new Map(hrefs), images: new Map(images) }));
  const heading = titleOf(tree.children);
  const title = heading && {
    id: heading.data?.anchor ?? '',
    text: plainText(heading).trim(),
    html: renderer.inline.render(heading.children),
  };
  const nodes = tree.children.filter((node) => node !== heading);
  const html = layout
    ? renderInSkeletonOrder(nodes, layout, renderer)
    : renderer.render(nodes, { headingLevel: 2 });
  return { title, html: html + renderer.footnotes(), outline: renderer.outline };
}

/** Comments, such as a licence or a linter's switch, may come before it. */
function titleOf(nodes: RootContent[]): Heading | undefined {
  const first = nodes.find((node) => node.type !== 'html' || !node.value.startsWith('<!--'));
  return first?.type === 'heading' && first.depth === 1 && plainText(first).trim() ? first : undefined;
}

function unparsed({ problem, text, bodyStart }: MarkdownDocument): string {
  const notice = `<div class="callout warning"><p class="callout-title">Not rendered</p><p>${escapeHtml(problem ? problemWords(problem).message : '')}</p></div>`;
  const body = text.slice(bodyStart);
  if (!body || body.length > limits.shownTextBytes) return notice;
  return `${notice}<div class="code"><pre tabindex="0"><code>${escapeHtml(body)}</code></pre></div>`;
}
