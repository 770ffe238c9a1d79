import type { Heading, Root, RootContent } from 'mdast';
import { parseMarkdown } from '../../markdown/parse.ts';
import { plainText } from '../../markdown/tree.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import { sha256 } from '../../model/hashes.ts';
import { once } from '../../model/lazy.ts';
import { limits } from '../../model/limits.ts';
import { escapeHtml } from '../../model/text.ts';
import { Pending, recipe, shared } from '../../publish/recipe.ts';
import { BlockRenderer, type OutlineEntry } from '../../markdown/html/block-renderer.ts';
import { drawFigures } from '../../markdown/html/figures.ts';
import { createHighlighter } from '../../markdown/html/highlight.ts';
import { closeLinks, linkOpener, type Destinations, type OpenLink } from '../../markdown/html/link-tags.ts';
import { problemWords } from '../../validate/problem-words.ts';
import { renderInSkeletonOrder, type SkeletonLayout } from './skeleton-order.ts';

export interface RenderedDocument {
  /** The `#` heading that opens the document, if one does. It is not part of `html`. */
  title?: { id: string; text: string; html: string };
  html: string;
  outline: OutlineEntry[];
}

/** `folded` shows the opening, and the rest on request. */
type Layout = SkeletonLayout | 'folded';

/** Gives a document's tree as an Astro project's plugins leave it, and adds where their links lead. */
export type Transform = (text: string, bodyStart: number, destinations: Destinations) => Promise<Root>;

/** More than this would push the catalog off the first screen. */
const MOST_OPENING_CHARACTERS = 300;

/** A document's HTML, which depends on no other file. */
type OpenDocument = RenderedDocument & { links: OpenLink[] };

const open = recipe('html', ({ tree, layout }: { tree: Root; layout?: Layout }) => renderTree(tree, layout), {
  cached: true,
});
const closed = recipe(
  'linked html',
  ({
    document,
    hrefs,
    images,
  }: { document: OpenDocument } & Record<keyof Destinations, [string, string][]>) =>
    withLinks(document, { hrefs: new Map(hrefs), images: new Map(images) }),
);

/** Without the `tree` that its pass parsed, a document that is not cached is parsed again. */
export function openHtml(document: MarkdownDocument, layout?: Layout, tree?: Root): Pending<OpenDocument> {
  const parse = async () => tree ?? parseMarkdown(document.text, document.bodyStart);
  return open({ tree: new Pending(() => document.digest, parse), layout });
}

/** The body as written, or in the fixed order where a layout is given. */
export function renderDocument(
  document: MarkdownDocument,
  { hrefs, images }: Destinations,
  layout?: Layout,
  transform?: Transform,
): Pending<RenderedDocument> {
  if (document.problem) return shared<RenderedDocument>({ html: unparsed(document), outline: [] });
  if (!transform)
    return closed({ document: openHtml(document, layout), hrefs: [...hrefs], images: [...images] });
  // No hash can cover what a plugin does, so the result is never cached and stands for itself.
  const destinations = { hrefs: new Map(hrefs), images };
  const value = once(async () => {
    const tree = await transform(document.text, document.bodyStart, destinations);
    return withLinks(await renderTree(tree, layout), destinations);
  });
  return new Pending(async () => sha256(JSON.stringify(await value())), value);
}

function withLinks(
  { title, html, outline, links }: OpenDocument,
  destinations: Destinations,
): RenderedDocument {
  const close = closeLinks(links, destinations);
  return { title: title && { ...title, html: close(title.html) }, html: close(html), outline };
}

async function renderTree(tree: Root, layout?: Layout): Promise<OpenDocument> {
  const links: OpenLink[] = [];
  const hooks = {
    leaveOpen: linkOpener(links),
    highlight: createHighlighter(),
    figures: await drawFigures(tree),
  };
  const renderer = new BlockRenderer(tree, hooks);
  const heading = titleOf(tree.children);
  const title = heading && {
    id: heading.data?.anchor ?? '',
    text: plainText(heading).trim(),
    html: renderer.inline.render(heading.children),
  };
  const nodes = tree.children.filter((node) => node !== heading);
  if (layout === 'folded')
    return { title, html: renderFolded(nodes, renderer), outline: renderer.outline, links };
  const html = layout
    ? renderInSkeletonOrder(nodes, layout, renderer)
    : renderer.render(nodes, { headingLevel: 2 });
  return { title, html: html + renderer.footnotes(), outline: renderer.outline, links };
}

/** The opening is the first few paragraphs that have words. Badges, code and all else are folded away. */
function renderFolded(nodes: RootContent[], renderer: BlockRenderer): string {
  const wordsOf = (node: RootContent) => (node.type === 'paragraph' ? plainText(node).trim() : '');
  const shown: RootContent[] = [];
  for (const node of nodes.slice(Math.max(0, nodes.findIndex(wordsOf)))) {
    const isLongEnough = shown.map(wordsOf).join('').length > MOST_OPENING_CHARACTERS;
    // A paragraph that ends with a colon belongs with what follows it.
    if (!wordsOf(node) || isLongEnough || (shown.length > 0 && /[:：]$/.test(wordsOf(node)))) break;
    shown.push(node);
  }
  const render = (some: RootContent[]) => renderer.render(some, { headingLevel: 2 });
  const opening = render(shown);
  const rest = render(nodes.filter((node) => !shown.includes(node))) + renderer.footnotes();
  if (!rest.trim()) return opening;
  return `${opening}<details class="read-more"><summary>Read more</summary>${rest}</details>`;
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
