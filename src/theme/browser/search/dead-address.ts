/** The page of a file has the name of its skill or plugin, and then its own. */
const FILE_PAGE = /^(?:files\/([^/]+)\/|plugins\/([^/]+)\/files\/)/;
/** What follows the name of a skill in the path of one of its files. */
const WITHIN_SKILL = /\/(?:references|scripts|assets)\/.*|(?:index\.html|SKILL\.md)$/;

/** What a reader who followed a dead link was probably after. `path` is from the site's top. */
export function wordsOfAddress(path: string): string {
  const [, skill, plugin] = FILE_PAGE.exec(path) ?? [];
  const name = skill ?? plugin ?? path.replace(WITHIN_SKILL, '').split('/').findLast(Boolean) ?? '';
  // Unlike decodeURIComponent, this accepts a stray percent sign.
  const decoded = new URLSearchParams(`name=${name.replaceAll('&', ' ')}`).get('name') ?? '';
  return decoded
    .replace(/\.(?:html?|md|zip|json)$|^404\b/g, '')
    .replace(/[-_.\s]+/g, ' ')
    .trim();
}
