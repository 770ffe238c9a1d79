// Runs the search model, which would freeze the page while it starts.
import { once } from '../../../model/lazy.ts';
import {
  closenessAmong,
  loadEmbedder,
  MODEL_FOLDER,
  VECTORS_PATH,
  type PublishedVectors,
} from '../../../search/meaning/embedder.ts';
import type { MeaningAnswer, MeaningRequest } from './meaning.ts';

async function fetchOk(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered with ${response.status}.`);
  return response;
}

let site: Pick<MeaningRequest, 'base' | 'slugs'> = { base: '', slugs: [] };
const load = once(async () => {
  const { model, slugs, vectors } = (await (
    await fetchOk(site.base + VECTORS_PATH)
  ).json()) as PublishedVectors;
  const folder = `${site.base}${MODEL_FOLDER}${model}/`;
  const embed = await loadEmbedder({
    read: async (file) => new Uint8Array(await (await fetchOk(folder + file)).arrayBuffer()),
    load: (file) => import(folder + file),
  });
  // The page may have an older index than these vectors.
  const bySlug = new Map(slugs.map((slug, at) => [slug, vectors[at]]));
  return closenessAmong(
    site.slugs.map((slug) => bySlug.get(slug) ?? ''),
    embed,
  );
});

let newest = 0;
addEventListener('message', async ({ data: { id, query, ...rest } }: MessageEvent<MeaningRequest>) => {
  [newest, site] = [id, rest];
  const closeness = await load()
    // What was typed while the model arrived is not worth an answer.
    .then((closenessTo) => (id === newest ? closenessTo(query) : []))
    .catch(() => undefined);
  postMessage({ id, closeness } satisfies MeaningAnswer);
});
