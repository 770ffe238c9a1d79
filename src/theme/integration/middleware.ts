import type { MiddlewareHandler } from 'astro';
import { allowProjectCode } from './project-code.ts';

/** Finishes our pages, once Astro has added the project's scripts and styles to them. */
export const onRequest: MiddlewareHandler = async ({ locals }, next) => {
  const response = await next();
  if (!locals.skillsite || !response.body) return response;
  const { page, reloadScript = '' } = locals.skillsite;
  const html = await allowProjectCode(await response.text(), page, reloadScript !== '');
  response.headers.delete('content-length');
  return new Response(html.replace('</head>', `${reloadScript}</head>`), response);
};
