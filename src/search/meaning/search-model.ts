import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { ContentCache } from '../../cache/content-cache.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { messageOf, SkillsiteError } from '../../model/errors.ts';
import { sha256 } from '../../model/hashes.ts';
import { once } from '../../model/lazy.ts';
import { createProgress } from '../../model/progress.ts';
import type { Skill } from '../../model/skill.ts';
import { formatBytes } from '../../model/text.ts';
import { allFields, catalogFields } from '../fields.ts';
import type { Closeness } from '../ranker.ts';
import { closenessAmong, loadEmbedder, meanDirection, packVector, type Embed } from './embedder.ts';
import { fetchModelFile, LARGEST_MODEL, MODEL_NAME } from './hugging-face.ts';
import { runtimeFiles } from './runtime.ts';
import { storedFiles, type StoredFile } from './store.ts';

export interface SearchModel {
  /** Of all its files. */
  digest: string;
  /** With those of its runtime, by the names that the site gives them. */
  files: Map<string, StoredFile>;
  embed: Embed;
}

/** The smallest first, since the site's visitors fetch it. */
const WEIGHTS = ['onnx/model_quantized.onnx', 'model_quantized.onnx', 'onnx/model.onnx', 'model.onnx'];
const TOKENIZER = 'tokenizer.json';
const MOST_SENTENCES = 6;

/** `dev` and the MCP server ask again and again. */
const opened = new Map<string, Promise<SearchModel>>();

/** The model that `search.model` names: a folder, from the library's `folder`, or else a name on Hugging Face. */
export function openModel(name: string, folder: string): Promise<SearchModel> {
  const place = resolve(folder, name);
  const model = opened.get(place) ?? open(name, place);
  opened.set(place, model);
  model.catch(() => opened.delete(place));
  return model;
}

async function open(name: string, place: string): Promise<SearchModel> {
  const refusal = (fault: string) => (error: unknown) => {
    throw new SkillsiteError(
      `The search model "${name}" cannot be ${fault}: ${messageOf(error).replace(/\.$/, '')}.`,
      `Under "search.model" in ${CONFIG_FILE}, name a sentence model in ONNX form, such as "Xenova/all-MiniLM-L6-v2", or its folder. Remove the setting to search by words alone.`,
    );
  };
  const isFolder =
    isAbsolute(name) || !MODEL_NAME.test(name) || (await stat(place).then(Boolean, () => false));
  const own = isFolder
    ? await filesIn(place).catch(refusal('read'))
    : await fetched(name).catch(refusal('fetched'));
  const files = new Map([...own, ...(await runtimeFiles())]);
  const pathOf = (file: string) => files.get(file)?.path ?? '';
  // A build that finds every vector in the cache never starts the model.
  const embedder = once(() =>
    loadEmbedder({
      read: (file) => readFile(pathOf(file)),
      load: (file) => import(pathToFileURL(pathOf(file)).href),
    }),
  );
  return {
    digest: sha256(Array.from(files.values(), ({ digest }) => digest).join()),
    files,
    embed: (text) =>
      embedder()
        .then((embed) => embed(text))
        .catch(refusal('run')),
  };
}

async function chosenFiles<File>(find: (path: string) => Promise<File | undefined>) {
  const tokenizer = await find(TOKENIZER);
  if (!tokenizer) throw new Error(`there is no such model, or it has no ${TOKENIZER}`);
  for (const path of WEIGHTS) {
    const weights = await find(path);
    if (weights) return { 'model.onnx': weights, [TOKENIZER]: tokenizer };
  }
  throw new Error(`it has none of ${WEIGHTS.join(', ')}`);
}

const fetched = (name: string) =>
  storedFiles(name.replace('/', '+'), () => chosenFiles((path) => fetchModelFile(name, path)));

async function filesIn(folder: string): Promise<[string, StoredFile][]> {
  const files = await chosenFiles(async (name) => {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isFile()) return undefined;
    if (stats.size > LARGEST_MODEL) throw new Error(`${name} is over ${formatBytes(LARGEST_MODEL)}`);
    return { path, digest: sha256(await readFile(path)) };
  });
  return Object.entries(files);
}

/** What is embedded of a skill. One vector of a long description blurs it, so each sentence is added too. */
export function passagesOf(skill: Skill): string[] {
  const plain = (text = '') => text.replace(/\s+/g, ' ').trim();
  const description = plain(catalogFields(skill).description);
  const sentences = description.split(/(?<=[.!?]) (?=[A-Z])|(?<=。)/).filter((text) => text.length > 20);
  const about = description || plain(allFields(skill).purpose?.replace(/[#*`>|]+/g, ' '));
  return [`${skill.name.replace(/[-_]/g, ' ')}: ${about}`, ...sentences.slice(0, MOST_SENTENCES)];
}

/** A packed vector for the passages of each skill. Only passages that the cache lacks are embedded. */
export async function vectorsOf(skills: string[][], { digest, embed }: SearchModel, cache: ContentCache) {
  const progress = createProgress();
  const vectors: string[] = [];
  try {
    for (const passages of skills) {
      const vector = await cache.remember(['vector', digest, ...passages], async () => {
        progress.bar('Reading the skills with the search model', vectors.length, skills.length);
        const parts = [];
        for (const text of passages) parts.push(await embed(text));
        // A server must go on answering meanwhile.
        await setImmediate();
        return packVector(meanDirection(parts.flat(), parts[0]?.length ?? 0));
      });
      vectors.push(vector);
    }
  } finally {
    progress.clear();
  }
  return vectors;
}

export async function closenessOf(
  skills: readonly Skill[],
  model: SearchModel,
  cache: ContentCache,
): Promise<Closeness> {
  return closenessAmong(await vectorsOf(skills.map(passagesOf), model, cache), model.embed);
}
