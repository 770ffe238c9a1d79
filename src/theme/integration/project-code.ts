import type { Page } from '../../site/pages/page.ts';

/** Other tags are matched too, so that `<script>` in the value of an attribute is passed over. */
const TAG = /<(script|style)\b(?:"[^"]*"|[^">])*>(.*?)<\/\1>|<[a-z](?:"[^"]*"|[^">])*>/gs;
const POLICY = /(?<=<meta http-equiv="Content-Security-Policy" content=")[^"]*/;

/**
 * Astro writes small scripts and styles into the page, so the policy gains their hashes. One that came in with the
 * page's data is the library's, and stays forbidden. In `astro dev`, Vite adds styles whose text is not known.
 */
export async function allowProjectCode(html: string, page: Page, isDev: boolean): Promise<string> {
  const sources = { script: new Set<string>(), style: new Set<string>() };
  let data: string | undefined;
  for (const [tag, name, code] of html.matchAll(TAG)) {
    if (!code || (data ??= JSON.stringify(page)).includes(JSON.stringify(tag).slice(1, -1))) continue;
    sources[name as keyof typeof sources].add(await hashOf(code));
  }
  if (isDev) sources.style = new Set(["'unsafe-inline'"]);
  return html.replace(POLICY, (policy) =>
    policy.replace(/\b(script|style)-src\b/g, (directive, name: keyof typeof sources) =>
      [directive, ...sources[name]].join(' '),
    ),
  );
}

/** A browser hashes the text after it has turned each line end into LF. */
async function hashOf(code: string): Promise<string> {
  const digest = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(code.replace(/\r\n?/g, '\n')),
  );
  return `'sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}'`;
}
