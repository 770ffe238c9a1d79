import { resolve } from 'node:path';
import { UnreadableRemoteError } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { isCommit, type PinnedSource } from '../../pins/manifest.ts';
import { defaultName, isLocalPath, namesFile, webAddress } from './address.ts';
import { latestPin } from './fetch-source.ts';
import type { Fetcher } from './fetcher.ts';

export interface SourceRequest {
  address: string;
  ref?: string;
  path?: string;
  name?: string;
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
    return kind === 'git'
      ? { ...shared, kind, track: ref && !isCommit(ref) ? ref : undefined }
      : { ...shared, kind };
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
