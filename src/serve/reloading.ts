import { messageOf, SkillsiteError } from '../model/errors.ts';
import { escapeHtml } from '../model/text.ts';
import { readBrowserFile, themeManifest } from '../site/theme-files.ts';

/** Both lie outside the base, so they answer even when no site could be read. */
const REVISION_PATH = '/.skillsite/revision';
const RELOAD_PATH = '/.skillsite/reload.js';

/** Makes a page reload itself once the library is no longer at this revision. */
export const reloadScript = (revision: string) =>
  `<script type="module" src="${RELOAD_PATH}?${revision}"></script>`;

/** What that script asks for. */
export function reloadFile(path: string, revision: string): string | undefined {
  if (path === REVISION_PATH) return revision;
  return path === RELOAD_PATH ? readBrowserFile(themeManifest().entries.reload) : undefined;
}

export function failurePage(error: unknown, revision: string): string {
  const lines = [messageOf(error), error instanceof SkillsiteError ? error.hint : ''];
  const head = '<meta name="color-scheme" content="light dark"><title>The library cannot be read</title>';
  const body = `<h1>The library cannot be read</h1>${lines.map((line) => `<pre>${escapeHtml(line)}</pre>`).join('')}`;
  return `<!doctype html><html lang="en"><head>${head}${reloadScript(revision)}</head><body><main>${body}</main></body></html>`;
}
