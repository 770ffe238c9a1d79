import { basename, isAbsolute, relative, resolve, sep } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { expandShorthand, isShorthand } from '../../model/repository-address.ts';
import { withoutCredentials } from '../../pins/credentials.ts';

export const isLocalPath = (address: string) => /^\.\.?([/\\]|$)/.test(address) || isAbsolute(address);

const ARCHIVE = /\.(tar\.gz|tgz|zip)$/i;

/** A page of a repository on GitHub, as copied from the browser. */
const GITHUB_PAGE =
  /^https:\/\/github\.com\/(?<repo>[\w.-]+\/[\w.-]+)\/(?:tree|blob)\/(?<ref>[\w.-]+)(?:\/(?<path>[\w./-]*?))??(?:\/SKILL\.md|\/)?(?:[?#].*)?$/;

const vendorCommand = (repo?: string, ref?: string, path?: string) =>
  `skillsite vendor add ${repo} --ref ${ref}${path ? ` --path ${path}` : ''}`;

/** Stops at what people often give for a source but is none, before a fetch fails with a less useful message. */
export function requireSourceAddress(address: string, commandFor = vendorCommand): void {
  const page = GITHUB_PAGE.exec(address)?.groups;
  // With ?raw=true, the page of an archive leads to the archive.
  if (page && !ARCHIVE.test(page.path ?? '')) {
    throw new SkillsiteError(
      `${withoutCredentials(address)} is a page of a repository, not its address.`,
      `Run \`${commandFor(page.repo, page.ref, page.path)}\`.`,
    );
  }
  if (isLocalPath(address) && ARCHIVE.test(address)) {
    throw new SkillsiteError(
      `${address} is a local archive, and only a repository or a bundle can be local.`,
      "Give the archive's URL, or unpack it into a git repository.",
    );
  }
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
  const bare = withoutCredentials(address).replace(/(\/?\.git|\.bundle)?\/?$/, '');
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
