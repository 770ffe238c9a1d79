import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { LocationIndex } from './location-index.ts';
import type { MarkdownDocument, Reference } from '../../model/document.ts';
import type { Library } from '../../model/library.ts';
import type { Link, LinkTarget } from '../../model/skill.ts';

/** A guide links as it would on a repository's site: to files. `from` is its location. */
export function linksToFiles(library: Library, from: string, { references }: MarkdownDocument): Link[] {
  let index: LocationIndex | undefined;
  const byName = new Map(library.skills.map((skill) => [skill.name, skill]));

  function targetOf({ kind, value }: Reference): LinkTarget | undefined {
    if (kind !== 'link' && kind !== 'image') {
      const skill = byName.get(value.replace(/^[/@]/, ''));
      return skill && { kind: 'file', skill, file: skill.entry };
    }
    if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(value)) return undefined;
    const [path = '', anchor] = value
      .replace(/^([^#?]*)\?[^#]*/, '$1')
      .split('#')
      .map((part) => unescape(part));
    index ??= new LocationIndex(library.locations, library.skills, new Map());
    if (path === '') return { kind: 'repository', location: from, anchor };
    if (!path.startsWith('/')) return index.at(posix.join(posix.dirname(from), path), anchor);
    return index.at(library.locations.has(`public${path}`) ? `public${path}` : `.${path}`, anchor);
  }

  return references.flatMap((reference) => {
    const target = targetOf(reference);
    return target ? [{ ...reference, target }] : [];
  });
}

/**
 * It may also link as a page does: to an address of the site, such as `/health/`. Gives that address, and the query
 * and anchor that follow it. `from` is the address of the page that holds the link.
 */
export function linkToAddress(
  value: string,
  from: string,
  hasFile: (path: string) => boolean,
): { address: string; suffix: string } | undefined {
  const page = `http://site/${from}`;
  if (!URL.canParse(value, page)) return undefined;
  const { pathname, search, hash } = new URL(value, page);
  const path = unescape(pathname.slice(1));
  const address = [path, `${path}/`].find((each) => hasFile(each.replace(/(?<=^|\/)$/, 'index.html')));
  return address === undefined ? undefined : { address, suffix: search + hash };
}
