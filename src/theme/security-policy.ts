/** The kind of an Astro project's own page in our layout. It shows no library's text, so it gets no policy. */
export const PROJECT_PAGE = 'Project';

/** A static host sets no headers, so the policy is in the page. Pagefind needs WebAssembly and a worker. */
export function securityPolicy(otherSites: string[] = []): string {
  const sites = ["'self'", ...otherSites].join(' ');
  return [
    "default-src 'none'",
    `script-src ${sites} 'wasm-unsafe-eval'`,
    `style-src ${sites}`,
    `img-src ${sites} data:`,
    `font-src ${sites} data:`,
    `connect-src ${sites}`,
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; ');
}
