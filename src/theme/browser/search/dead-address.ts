/** A file, or its page, has the name of its skill or plugin, and then its own. */
const FILE = /^(?:files\/([^/]+)\/|plugins\/([^/]+)\/files\/|skills\/([^/]+)\/.+\.(?!html)[a-z]+$)/;
/** What follows the name of a skill in the path of one of its files. */
const WITHIN_SKILL = /\/(?:references|scripts|assets)\/.*|(?:index\.html|SKILL\.md)$/;

/** What a reader who followed a dead link was probably after. `path` is from the site's top. */
export function wordsOfAddress(path: string): string {
  const outer = path.replace(WITHIN_SKILL, '');
  const name = (FILE.exec(outer) ?? outer.split('/')).findLast(Boolean) ?? '';
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  const decoded = new URLSearchParams(`name=${name.replaceAll('&', ' ')}`).get('name') ?? '';
  return decoded
    .replace(/\.(?:html?|md|zip|json)$|^404\b/g, '')
    .replace(/[-_.\s]+/g, ' ')
    .trim();
}
