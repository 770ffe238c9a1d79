// The server entry of the compiled theme: Astro renders each page as the answer to one request.
import { createApp } from 'astro/app/entrypoint';
import { Addresses } from '../publish/addresses.ts';
import type { Theme } from '../site/pages/page.ts';

const app = createApp({ streaming: false });
const request = new Request('http://localhost/');
const routeData = app.match(request);

export const renderPage: Theme['renderPage'] = async (frame, page) => {
  const addresses = new Addresses({ ...frame, site: frame.origin });
  const response = await app.render(request, { routeData, locals: { frame, addresses, page } });
  if (!response.ok) throw new Error(`The page "${page.title}" could not be rendered.`);
  return response.text();
};
