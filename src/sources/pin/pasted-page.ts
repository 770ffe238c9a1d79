import { unescape } from 'node:querystring';
import { isHash, listRefs, UnreadableRemoteError } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isShorthand } from '../../model/repository-address.ts';
import { readAddress } from '../../pins/credentials.ts';
import { parseFolder } from '../../pins/manifest.ts';
import { ARCHIVE, isLocalPath } from '../fetch/address.ts';
import { remoteOf } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';

export interface TypedSource {
  /** It may hold a login. */
  address: string;
  ref?: string;
  /** A folder of the source. */
  path?: string;
}

const WEB_ADDRESS = /^(?<start>https?:\/\/(?:[^/]*@)?)(?<host>[^/?#]+)\/(?<path>[^?#]*)/i;
const VIEW = '(?<view>tree|blob|raw|edit|blame|commits?|tags|releases/tag)';
/** GitLab marks the end of a project's path, which may have any number of groups. */
const PAGES = [`^(?<repo>.+?)/-/${VIEW}/(?<rest>.+)`, `^(?<repo>[^/]+/[^/]+)/${VIEW}/(?<rest>.+)`].map(
  (pattern) => new RegExp(pattern),
);
const RAW_FILE = /^(?<repo>[^/]+\/[^/]+)\/(?<rest>.+)/;

/** A repository's address, and the rest of one of its pages: a ref and then a path, either of which may hold slashes. */
export function splitPage(typed: string): { address: string; rest?: string; isFile: boolean } | undefined {
  const whole = /^(www\.)?(github|gitlab)\.com\/[^/]+\/./i.test(typed) ? `https://${typed}` : typed;
  const { start, host: written = '', path = '' } = WEB_ADDRESS.exec(whole)?.groups ?? {};
  // With ?raw=true, the page of an archive leads to the archive.
  if (!start || ARCHIVE.test(path) || path.endsWith('index.json')) return undefined;
  const isRaw = written.toLowerCase() === 'raw.githubusercontent.com';
  const host = isRaw ? 'github.com' : written.toLowerCase().replace(/^www\.(?=git(hub|lab)\.com$)/, '');
  const bare = path.replace(/\/+$/, '');
  const page = (isRaw ? [RAW_FILE] : PAGES).map((form) => form.exec(bare)?.groups).find(Boolean);
  // The front page is the address, but for what a browser adds to it.
  const isFront =
    /^git(hub|lab)\.com$/.test(host) && (whole !== typed || host !== written || /[?#]/.test(typed));
  if (!page && !isFront) return undefined;
  const { repo = bare, view = 'raw', rest } = page ?? {};
  const name = repo.replace(/\.git$/, '');
  const isShort = `${start}${host}` === 'https://github.com' && isShorthand(name);
  return {
    address: isShort ? name : `${start}${host}/${name}.git`,
    rest: rest && unescape(rest),
    isFile: /blob|raw|edit|blame/.test(view),
  };
}

/** What was typed, with the page of a folder or a SKILL.md on GitHub or GitLab turned into its repository, ref and folder. */
export async function readPasted(fetcher: Fetcher, typed: TypedSource): Promise<TypedSource> {
  const given = { ...typed, address: typed.address.trim(), path: typed.path && parseFolder(typed.path) };
  if (isLocalPath(given.address) && ARCHIVE.test(given.address))
    throw new SkillsiteError(
      `${given.address} is a local archive, and only a repository or a bundle can be local.`,
      "Give the archive's URL, or unpack it into a git repository.",
    );
  const page = splitPage(given.address);
  if (!page?.rest) return { ...given, address: page?.address ?? given.address };

  const remote = remoteOf(fetcher, readAddress(page.address));
  const refs = await listRefs(remote).catch((error: unknown) => {
    // On any other host, it may be a site whose address only looks like such a page.
    if (!(error instanceof UnreadableRemoteError) || /github|gitlab|\/-\//i.test(given.address)) throw error;
  });
  if (!refs) return given;
  const parts = page.rest.replace(/^refs\/(heads|tags)\//, '').split('/');
  const starts = parts.map((_, at) => parts.slice(0, at + 1).join('/'));
  const ref =
    starts.findLast((start) => refs.has(`refs/heads/${start}`) || refs.has(`refs/tags/${start}`)) ??
    starts.find((start) => start === 'HEAD' || isHash(start));
  if (ref === undefined)
    throw new SkillsiteError(
      `${remote.label} has no branch, tag or commit that "${page.rest}" starts with.`,
      'The branch may have been deleted. Copy the address of the page again.',
    );
  const inner = parts.slice(ref.split('/').length);
  const isSkillFile = /^skill\.md$/i.test(inner.at(-1) ?? '');
  if (page.isFile && !isSkillFile && /.\.\w+$/.test(inner.at(-1) ?? ''))
    throw new SkillsiteError(
      `${inner.join('/')} is a file of ${remote.label}, and not a SKILL.md.`,
      "Give the page of a skill's folder, or of its SKILL.md.",
    );
  const folder = (isSkillFile ? inner.slice(0, -1) : inner).join('/');
  if (folder && given.path && given.path !== folder)
    throw new SkillsiteError(`The page is of ${folder}, but --path is ${given.path}.`, 'Leave out --path.');
  return {
    address: page.address,
    ref: given.ref ?? (ref === 'HEAD' ? undefined : ref),
    path: folder ? parseFolder(folder) : given.path,
  };
}
