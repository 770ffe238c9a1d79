// Runs the search model, which would freeze the page while it starts.
import {
  closenessAmong,
  loadEmbedder,
  MODEL_FOLDER,
  VECTORS_PATH,
  type PublishedVectors,
} from '../../../search/meaning/embedder.ts';
import { answerRequests, fetchJson, fetchOk } from '../requests.ts';

export interface MeaningRequest {
  base: string;
  slugs: string[];
  query: string;
}

async function load({ base, slugs: wanted }: MeaningRequest) {
  const { model, slugs, vectors } = await fetchJson<PublishedVectors>(base + VECTORS_PATH);
  const folder = `${base}${MODEL_FOLDER}${model}/`;
  const embed = await loadEmbedder({
    read: async (file) => new Uint8Array(await (await fetchOk(folder + file)).arrayBuffer()),
    load: (file) => import(folder + file),
  });
  // The page may have an older index than these vectors.
  const bySlug = new Map(slugs.map((slug, at) => [slug, vectors[at]]));
  return closenessAmong(
    wanted.map((slug) => bySlug.get(slug) ?? ''),
    embed,
  );
}

let loading: ReturnType<typeof load> | undefined;
let newest: MeaningRequest | undefined;

answerRequests(async (request: MeaningRequest) => {
  newest = request;
  const closenessTo = await (loading ??= load(request));
  // What was typed while the model arrived is not worth an answer.
  return request === newest ? closenessTo(request.query) : [];
});
