import { createHash } from 'node:crypto';
import { messageOf } from '../../model/errors.ts';
import { sha256 } from '../../model/hashes.ts';
import { createProgress } from '../../model/progress.ts';
import { formatBytes } from '../../model/text.ts';

/** `owner/name`, and after an `@` a branch, tag or commit. */
export const MODEL_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;
export const LARGEST_MODEL = 500 * 2 ** 20;
const SILENCE_SECONDS = 60;
const MOST_REDIRECTS = 5;

/** A file of a model on Hugging Face, checked against the hash that it states. Undefined where it has no such file. */
export async function fetchModelFile(model: string, path: string): Promise<Uint8Array | undefined> {
  const [, name, revision = 'main'] = MODEL_NAME.exec(model) ?? [];
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const controller = new AbortController();
  const silence = setTimeout(
    () => controller.abort(new Error(`nothing arrived for ${SILENCE_SECONDS} s`)),
    SILENCE_SECONDS * 1000,
  );
  const progress = createProgress();
  try {
    const url = new URL(`${endpoint}/${name}/resolve/${revision}/${path}`);
    const stated = await statedHash(url, controller.signal);
    if (stated === undefined) return undefined;
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok) throw new Error(`the answer for ${path} had HTTP status ${response.status}`);
    progress.show(`Fetching ${path} of ${model}`);
    const total = Number(response.headers.get('content-length'));
    const chunks = [];
    let size = 0;
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      silence.refresh();
      chunks.push(chunk.value);
      size += chunk.value.length;
      if (Math.max(size, total) > LARGEST_MODEL)
        throw new Error(`${path} is over ${formatBytes(LARGEST_MODEL)}`);
      progress.bar(
        `Fetching the search model (${formatBytes(Math.max(size, total))})`,
        size,
        Math.max(size, total),
      );
    }
    const bytes = Buffer.concat(chunks);
    // A large file is known by its SHA-256, and a small one by its id in git.
    const blobId = () => createHash('sha1').update(`blob ${size}\0`).update(bytes).digest('hex');
    if (stated !== sha256(bytes) && stated !== blobId())
      throw new Error(`${path} does not have the hash that is stated for it`);
    return bytes;
  } catch (error) {
    throw new Error(messageOf(error instanceof Error && error.cause ? error.cause : error), { cause: error });
  } finally {
    clearTimeout(silence);
    controller.abort();
    progress.clear();
  }
}

/**
 * As Hugging Face's own client does, this follows a redirect within the hub, as for a renamed model, but not the one to
 * a large file's storage, since that redirect carries the hash.
 */
async function statedHash(url: URL, signal: AbortSignal, hops = 0): Promise<string | undefined> {
  const { status, headers } = await fetch(url, {
    method: 'HEAD',
    redirect: 'manual',
    signal,
    headers: { 'accept-encoding': 'identity' },
  });
  // A model that does not exist gets the same answer as a private one.
  if (status === 404 || status === 401) return undefined;
  if (status >= 400) throw new Error(`${url.host} answered with HTTP status ${status}`);
  const [linked, next] = [headers.get('x-linked-etag'), headers.get('location')];
  if (!linked && next && hops < MOST_REDIRECTS) return statedHash(new URL(next, url), signal, hops + 1);
  return /[0-9a-f]{40,64}/.exec(linked ?? headers.get('etag') ?? '')?.[0] ?? '';
}
