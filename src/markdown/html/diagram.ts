import { attribute } from './link-tags.ts';
import type { WithinBudget } from './time-budget.ts';

/** A Gantt chart would otherwise mark the day of the build. */
const OPTIONS = { id: 'diagram', now: 0, config: { theme: 'auto' } } as const;
/** In pixels: about the width of the text beside it. */
const WIDEST_AS_DRAWN = 704;
const [LIGHT, DARK] = ['svg{background:#fff}', 'svg{background:#13141f}'];

/**
 * A Mermaid diagram, drawn at build time. It becomes an image, in which no browser runs a script or makes a
 * request, and which may have the styles that the page's security policy forbids.
 */
export async function drawDiagram(source: string, withinBudget: WithinBudget): Promise<string | undefined> {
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
