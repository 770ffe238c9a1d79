import { resolve } from 'node:path';
import { isHash, UnreadableRemoteError } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { defaultName, isLocalPath, namesFile, webAddress } from '../fetch/address.ts';
import { latestPin } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';

export interface SourceRequest {
  address: string;
  ref?: string;
  path?: string;
  name?: string;
}

/** The branch or tag to follow: none where `ref` is the commit itself, in full or short. */
export function trackOf(ref: string | undefined, pin: string): string | undefined {
  return ref && !(isHash(ref) && pin.startsWith(ref.toLowerCase())) ? ref : undefined;
}

/** Finds out whether the address is a repository, an archive or a site, and pins what it offers now. */
export async function pinSource(
  fetcher: Fetcher,
  { address, ref, path, name }: SourceRequest,
): Promise<PinnedSource> {
  async function pinAs(kind: 'git' | 'url'): Promise<PinnedSource> {
    const shared = {
      name: name ?? defaultName(isLocalPath(address) ? resolve(fetcher.root, address) : address, kind),
      address,
      path,
      license: undefined,
      skills: [],
      pin: await latestPin(fetcher, { kind, address }, ref),
    };
    return kind === 'git' ? { ...shared, kind, track: trackOf(ref, shared.pin) } : { ...shared, kind };
  }
  if (!/^https?:\/\//i.test(address)) return pinAs('git');
  const url = webAddress(address);
  if (namesFile(url) || url.pathname.includes('/.well-known/')) return pinAs('url');
  return pinAs('git').catch((gitFault: unknown) => {
    if (!(gitFault instanceof UnreadableRemoteError) || ref || /\.git\/?$/.test(url.pathname)) throw gitFault;
    return pinAs('url').catch((error: unknown) => {
      throw error instanceof SkillsiteError
        ? new SkillsiteError(`${error.message}\n  ${gitFault.message}`, error.hint)
        : error;
    });
  });
}
