import { unescape } from 'node:querystring';
import { offlineError } from '../../git/remote.ts';
import { withWatchdog, type Watchdog } from '../../git/watchdog.ts';
import { messageOf, SkillsiteError } from '../../model/errors.ts';
import { limits } from '../../model/limits.ts';
import { packageVersion } from '../../model/package-version.ts';
import { formatBytes } from '../../model/text.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import type { FetchOptions } from './fetcher.ts';

export const DOWNLOADS_AT_ONCE = 8;

export const readsAtOnce = (kind: string) => (kind === 'url' ? DOWNLOADS_AT_ONCE : 128);

export class NotFoundError extends SkillsiteError {}

/** Some hosts, such as S3, give this answer for a file that they do not have. */
export class ForbiddenError extends SkillsiteError {}

export interface Download {
  bytes: Buffer;
  /** Where redirects ended, which is what relative addresses in the file are resolved against. */
  url: URL;
}

const startOf = ({ bytes }: Download) => bytes.toString('utf8', 0, 1024).trimStart();
export const isJson = (file: Download) => startOf(file).startsWith('{');
export const isPage = (file: Download) => startOf(file).startsWith('<');

export type Downloader = (url: URL, mostBytes?: number) => Promise<Download>;

/** Downloads for one source. A login in `address` is sent to that origin only. */
export function downloaderFor(address: URL, { offline, timeout }: FetchOptions): Downloader {
  const login =
    address.username || address.password
      ? `${unescape(address.username)}:${unescape(address.password)}`
      : undefined;
  return async (url, mostBytes = limits.archiveBytes) => {
    const label = withoutCredentials(url.href);
    if (offline) throw offlineError(label);
    if (url.protocol !== 'https:' && url.protocol !== address.protocol) {
      throw new SkillsiteError(
        `${withoutCredentials(address.href)} points at ${label}, which is not an https address.`,
        'Tell its publisher.',
      );
    }
    const headers = new Headers({ 'user-agent': `skillsite/${packageVersion}` });
    if (login && url.origin === address.origin)
      headers.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
    const bare = Object.assign(new URL(url), { username: '', password: '' });
    return withWatchdog(label, timeout, (watchdog) =>
      receive(new Request(bare, { headers }), label, mostBytes, watchdog).catch((error: unknown) => {
        if (error instanceof SkillsiteError) throw error;
        const cause = messageOf(error instanceof Error && error.cause ? error.cause : error);
        throw new SkillsiteError(
          `${label} cannot be fetched: ${cause || 'no connection'}.`,
          'Check the address and the network.',
        );
      }),
    );
  };
}

async function receive(
  request: Request,
  label: string,
  mostBytes: number,
  { signal, feed }: Watchdog,
): Promise<Download> {
  const response = await fetch(request, { signal });
  const reader = response.body?.getReader();
  if (!response.ok) {
    await reader?.cancel();
    const Fault = { 403: ForbiddenError, 404: NotFoundError }[response.status] ?? SkillsiteError;
    throw new Fault(
      `${label} answered with HTTP status ${response.status}.`,
      'Check the address, and that you may read it.',
    );
  }
  if (request.url.startsWith('https:') && !response.url.startsWith('https:')) {
    await reader?.cancel();
    throw new SkillsiteError(`${label} redirects to an address that is not https.`, 'Tell its publisher.');
  }
  const chunks = [];
  let size = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    feed();
    chunks.push(chunk.value);
    if ((size += chunk.value.length) <= mostBytes) continue;
    await reader?.cancel();
    throw new SkillsiteError(
      `${label} takes the download past its limit of ${formatBytes(mostBytes)}.`,
      'Take it from git instead.',
    );
  }
  return { bytes: Buffer.concat(chunks), url: new URL(response.url) };
}
