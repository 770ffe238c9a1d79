// The server entry of the compiled theme: Astro renders each page as the answer to one request.
import { createApp } from 'astro/app/entrypoint';
import { Addresses } from '../publish/addresses.ts';
import type { Frame } from '../site/pages/frame.ts';
import type { Theme } from '../site/pages/page.ts';

const app = createApp({ streaming: false });

function renderer(path: string) {
  const request = new Request(`http://localhost${path}`);
  const routeData = app.match(request);
  return async (subject: string, frame: Frame, locals: Partial<App.Locals>) => {
    const addresses = new Addresses({ ...frame, site: frame.origin });
    const response = await app.render(request, { routeData, locals: { frame, addresses, ...locals } });
    if (!response.ok) throw new Error(`${subject} could not be rendered.`);
    return response;
  };
}

const [wholePage, guideBody] = [renderer('/'), renderer('/guide')];

export const renderPage: Theme['renderPage'] = async (frame, page) =>
  new Uint8Array(await (await wholePage(`The page "${page.title}"`, frame, { page })).arrayBuffer());

export const renderGuide: Theme['renderGuide'] = async (frame, guide) =>
  (await guideBody(`The guide "${guide.slug}"`, frame, { guide })).text();
