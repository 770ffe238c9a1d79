// The entry of the compiled theme. It calls Astro's renderer directly, since going through a request and a response
// took as long as the rendering. A test checks that an Astro project gets the same bytes.
import mdxRenderer from '@astrojs/mdx/server.js';
import type { SSRResult } from 'astro';
import { renderToString, type AstroComponentFactory } from 'astro/runtime/server/index.js';
import { Addresses } from '../publish/addresses.ts';
import type { Frame } from '../site/pages/frame.ts';
import type { Theme } from '../site/pages/page.ts';

const load = (file: keyof typeof components) => components[file]?.() as Promise<AstroComponentFactory>;
const components = import.meta.glob(['./Route.astro', './guides/Body.astro'], { import: 'default' });

async function render(file: string, frame: Frame, more: Partial<App.Locals>): Promise<string> {
  const locals = { frame, addresses: new Addresses({ ...frame, site: frame.origin }), ...more };
  // The theme has no islands, and no styles or scripts for Astro to place.
  const result = {
    createAstro: (props: object, slots?: object) => ({
      props,
      locals,
      slots: { has: (name: string) => name in (slots ?? {}) },
    }),
    renderers: [{ name: 'astro:jsx', ssr: mdxRenderer }],
    compressHTML: true,
    clientDirectives: new Map(),
    componentMetadata: new Map(),
    links: new Set(),
    scripts: new Set(),
    styles: new Set(),
    _metadata: { extraHead: [], propagators: new Set(), pendingSlotEvaluations: [], templateDepth: 0 },
  } as unknown as SSRResult;
  const html = await renderToString(result, await load(file), {}, {}, more.page !== undefined);
  return String(html);
}

export const renderPage: Theme['renderPage'] = (frame, page) => render('./Route.astro', frame, { page });

export const renderGuide: Theme['renderGuide'] = (frame, guide) =>
  render('./guides/Body.astro', frame, { guide });
