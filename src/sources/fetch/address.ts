import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { expandShorthand, isShorthand } from '../../model/repository-address.ts';
import { withoutCredentials } from '../../pins/credentials.ts';

export const isLocalPath = (address: string) => /^\.\.?([/\\]|$)/.test(address) || isAbsolute(address);

export const ARCHIVE = /\.(tar\.gz|tgz|zip)$/i;

/** Whether two addresses, each read from its own folder, are spellings of one source. */
export function isSameAddress(
  [left, leftRoot]: [string, string],
  [right, rightRoot]: [string, string],
): boolean {
  const bare = (address: string, root: string) =>
    isLocalPath(address) ? resolve(root, address) : expandShorthand(address).replace(/(\.git)?\/?$/, '');
  return bare(left, leftRoot) === bare(right, rightRoot);
}

/** What git is given for a `repo`. A relative path is read from the library. */
export function gitUrl(repo: string, root: string): string {
  if (isLocalPath(repo)) return resolve(root, repo);
  if (isShorthand(repo)) return expandShorthand(repo);
  if (/^[^/]+:/.test(repo) && !/^[^/[]+::/.test(repo)) return repo;
  throw new SkillsiteError(
    `"${withoutCredentials(repo)}" is not the address of a repository.`,
    'Give owner/name, a URL with its scheme, or a local path that starts with ./, ../ or /. A branch goes in --ref, and a folder in --path.',
  );
}

export function webAddress(address: string, base?: URL): URL {
  if (URL.canParse(address, base?.href)) return new URL(address, base);
  throw new SkillsiteError(
    `"${withoutCredentials(address)}" is not a valid address.`,
    'Check it, and percent-encode any login in it.',
  );
}

/** Whether the address names an archive or an index, and not a site or a repository. */
export function namesFile(url: URL): boolean {
  return ARCHIVE.test(url.pathname) || url.pathname.endsWith('/index.json');
}

/** `owner/name` for a hosted repository, the file's name for an archive or a local one, and the place of a site. */
export function defaultName(address: string, kind: 'git' | 'url'): string {
  const bare = address.replace(/(\/?\.git|\.bundle)?\/?$/, '');
  if (isLocalPath(bare) || bare.startsWith('file:')) return basename(resolve(bare));
  if (kind === 'git')
    return bare
      .replace(/^([^/]+:\/\/[^/]*\/|[^/]+:)/, '')
      .split('/')
      .slice(-2)
      .join('/');
  const { hostname, pathname } = webAddress(bare);
  return ARCHIVE.test(pathname)
    ? basename(pathname).replace(ARCHIVE, '')
    : hostname + pathname.replace(/\/(\.well-known\/.*|index\.json)?$/, '');
}

/** A relative path is typed from the current folder, and stored from `root`. */
export function storedAddress(root: string, address: string): string {
  if (address.startsWith('-'))
    throw new SkillsiteError(
      `The address "${withoutCredentials(address)}" begins with a dash.`,
      'Give owner/name, a URL or a path.',
    );
  if (!isLocalPath(address) || isAbsolute(address)) return address;
  const path = relative(root, resolve(address)).replaceAll(sep, '/');
  return isLocalPath(path) ? path : `./${path}`;
}
