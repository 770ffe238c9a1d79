import type { Nodes, Root } from 'mdast';
import { walk } from '../tree.ts';
import type { Figures } from './hooks.ts';
import { timeBudget, type WithinBudget } from './time-budget.ts';
import { attribute } from './link-tags.ts';

export const isDiagram = (node: Nodes) => node.type === 'code' && node.lang?.toLowerCase() === 'mermaid';

/** Comes before rendering, so that Temml and Mermaid are loaded only for a document that needs them. */
export async function drawFigures(tree: Root): Promise<Figures> {
  const withinBudget = timeBudget();
  const wanted: [Nodes, () => Promise<string | undefined>][] = [];
  walk(tree, (node) => {
    if (node.type === 'inlineMath')
      wanted.push([node, () => typeset(node.value, node.data?.isDisplay, withinBudget)]);
    if (node.type !== 'code') return;
    if (node.lang === 'math') wanted.push([node, () => typeset(node.value, true, withinBudget)]);
    if (isDiagram(node)) wanted.push([node, () => drawDiagram(node.value, withinBudget)]);
  });
  const figures: Figures = new Map();
  for (const [node, draw] of wanted) {
    const html = await draw();
    // TeX can write a NUL, which stands for an open link.
    if (html !== undefined) figures.set(node, html.replaceAll('\0', '\uFFFD'));
  }
  return figures;
}

/** The security policy forbids styles, and an id or a link of the author's could pass for the page's own. */
const UNWANTED_ATTRIBUTE = / (style|id|href|mathcolor|mathbackground)="[^"]*"/g;
const PLAIN_TAG = /<\/?(m[a-z]+|none|span)( (?!on)[a-z-]+="[^"<>]*")*>/g;

/** TeX as MathML, which browsers draw with no script or font of ours. Its tooltip is the source. */
export async function typeset(
  tex: string,
  isDisplay: boolean | undefined,
  withinBudget: WithinBudget,
): Promise<string | undefined> {
  const { default: temml } = await import('temml');
  const mathml = withinBudget(() =>
    temml.renderToString(tex, {
      displayMode: isDisplay,
      throwOnError: true,
      maxSize: [10, 100],
      wrap: 'tex',
    }),
  );
  // Some commands, such as `\ref`, write other HTML.
  if (!mathml || mathml.replace(PLAIN_TAG, '').includes('<')) return undefined;
  const frame = isDisplay ? 'class="maths display" tabindex="0"' : 'class="maths"';
  return `<span ${frame}${attribute('title', tex)}>${mathml.replace(PLAIN_TAG, withRules).replace(UNWANTED_ATTRIBUTE, '')}</span>`;
}

/** Temml draws a box, and the lines of an array, with styles. Here they become classes. */
function withRules(tag: string): string {
  const style = / style="([^"]*)"/.exec(tag)?.[1] ?? '';
  const rules = Array.from(
    style.matchAll(/border(-top|-right|-bottom|-left)?:/g),
    ([, side = '']) => `ruled${side}`,
  );
  if (rules.length === 0) return tag;
  const classes = [/ class="([^"]*)"/.exec(tag)?.[1] ?? [], rules].flat().join(' ');
  return tag.replace(/ class="[^"]*"/, '').replace(/>$/, ` class="${classes}">`);
}

/** A Gantt chart would otherwise mark the day of the build. */
const OPTIONS = { id: 'diagram', now: 0, config: { theme: 'auto' } } as const;
/** In pixels: about the width of the text beside it. */
const WIDEST_AS_DRAWN = 704;
const [LIGHT, DARK] = ['svg{background:#fff}', 'svg{background:#13141f}'];

/**
 * A Mermaid diagram, drawn at build time. It becomes an image, in which no browser runs a script or makes a
 * request, and which may have the styles that the page's security policy forbids.
 */
async function drawDiagram(source: string, withinBudget: WithinBudget): Promise<string | undefined> {
  const { prepare, renderSync } = await import('mermaid');
  const prepared = await prepare(source, OPTIONS).catch(() => undefined);
  const drawn = prepared && withinBudget(() => renderSync(source, OPTIONS));
  if (!drawn) return undefined;
  const svg = drawn.svg.replace(
    /<\/svg>\s*$/,
    `<style>${backgroundFor(prepared.config.theme)}</style></svg>`,
  );
  const address = `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`;
  const size = attribute('width', Math.ceil(drawn.width)) + attribute('height', Math.ceil(drawn.height));
  const image = `<img${attribute('src', address)}${size} alt="A diagram. Its source follows.">`;
  const frame = `<span class="scrolls" tabindex="0">${image}</span>`;
  if (drawn.width <= WIDEST_AS_DRAWN) return frame;
  // A checkbox needs no script, and inside the label a click on the diagram works it too.
  return `<label class="wide">${frame}<input type="checkbox" aria-label="Full size"> Full size</label>`;
}

/** Inside the image, so that it matches the lines even where the author chose a theme. */
function backgroundFor(theme = ''): string {
  if (theme === 'auto') return `${LIGHT}@media (prefers-color-scheme:dark){${DARK}}`;
  return theme.includes('dark') ? DARK : LIGHT;
}
