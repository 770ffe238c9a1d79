import { isHash, UnreadableRemoteError } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Address } from '../../pins/credentials.ts';
import { namesFile, webAddress } from '../fetch/address.ts';
import { latestPin } from '../fetch/fetch-source.ts';
import type { Fetcher } from '../fetch/fetcher.ts';

/** The branch or tag to follow: none where `ref` is the commit itself, in full or short. */
export function trackOf(ref: string | undefined, pin: string): string | undefined {
  return ref && !(isHash(ref) && pin.startsWith(ref.toLowerCase())) ? ref : undefined;
}

/** Finds out whether the address is a repository, an archive or a site, and pins what it offers now. */
export async function pinSource(
  fetcher: Fetcher,
  address: Address,
  ref?: string,
): Promise<Address & { kind: 'git' | 'url'; pin: string }> {
  async function pinAs(kind: 'git' | 'url') {
    return { ...address, kind, pin: await latestPin(fetcher, { ...address, kind }, ref) };
  }
  if (!/^https?:\/\//i.test(address.address)) return pinAs('git');
  const url = webAddress(address.signedAddress ?? address.address);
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
