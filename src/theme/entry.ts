// The server entry of the compiled theme: Astro renders each page as the answer to one request.
import { createApp } from 'astro/app/entrypoint';
import type { Theme } from '../site/theme-files.ts';

const app = createApp({ streaming: false });
const request = new Request('http://localhost/');
const routeData = app.match(request);

export const renderPage: Theme['renderPage'] = async (site, page) => {
  const response = await app.render(request, { routeData, locals: { site, page } });
  if (!response.ok) throw new Error(`The page "${page.title}" could not be rendered.`);
  return response.text();
};
