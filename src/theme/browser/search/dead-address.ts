/** Folders whose next part is the name of the thing that was asked for. */
const SECTIONS = /(?:^|\/)(?:skills|files|history|plugins|topics|collections|guides|downloads)\/([^/]+)/;

/** What a reader who followed a dead link was probably after. `path` is from the site's top. */
export function wordsOfAddress(path: string): string {
  const page = path.replace(/(?:index\.html|SKILL\.md)$/, '');
  const name = SECTIONS.exec(page)?.[1] ?? page.split('/').findLast(Boolean) ?? '';
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  const decoded = new URLSearchParams(`name=${name.replaceAll('&', ' ')}`).get('name') ?? '';
  return decoded
    .replace(/\.(?:html?|md|zip|json)$|^404\b/g, '')
    .replace(/[-_.\s]+/g, ' ')
    .trim();
}
