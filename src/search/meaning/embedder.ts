// Runs in Node and in the browser's worker, on the same WebAssembly, so that both rank alike.
import type { Closeness } from '../ranker.ts';

/** The files of a model and of the programs that run it, as the site names them. */
export type ModelFile = 'model.onnx' | 'tokenizer.json' | 'runtime.wasm' | 'runtime.js' | 'tokenizers.js';

export const VECTORS_PATH = 'search/vectors.json';
export const MODEL_FOLDER = 'search/model/';

export interface PublishedVectors {
  /** The model's own folder, within `MODEL_FOLDER`. */
  model: string;
  slugs: string[];
  vectors: string[];
}

export interface ModelSource {
  read(file: ModelFile): Promise<Uint8Array>;
  load(file: ModelFile): Promise<unknown>;
}

/** Gives a text's vector, of length 1. */
export type Embed = (text: string) => Promise<number[]>;

/** What we use of onnxruntime-web, which is fetched with the model and so has no types here. */
interface Runtime {
  env: { logLevel: string; wasm: { numThreads: number; wasmBinary: Uint8Array } };
  Tensor: new (type: 'int64', data: BigInt64Array, shape: number[]) => object;
  InferenceSession: {
    create(model: Uint8Array): Promise<{
      inputNames: string[];
      run(inputs: Record<string, object>): Promise<Record<string, { data: Float32Array; dims: number[] }>>;
    }>;
  };
}

interface Tokenizers {
  Tokenizer: new (tokenizer: unknown, config: object) => { encode(text: string): { ids: number[] } };
}

/** The length of the texts that sentence models are trained on. */
const MOST_TOKENS = 128;

export async function loadEmbedder({ read, load }: ModelSource): Promise<Embed> {
  const [runtime, { Tokenizer }, wasmBinary, model, json] = await Promise.all([
    load('runtime.js') as Promise<Runtime>,
    load('tokenizers.js') as Promise<Tokenizers>,
    read('runtime.wasm'),
    read('model.onnx'),
    read('tokenizer.json'),
  ]);
  // More threads need headers that a static host does not send.
  Object.assign(runtime.env.wasm, { numThreads: 1, wasmBinary });
  runtime.env.logLevel = 'fatal';
  const session = await runtime.InferenceSession.create(model);
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(json)), {});

  return async (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MOST_TOKENS * 16));
    // The last token marks the end, and stays.
    ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
    const valueOf = (input: string, id: number) =>
      input === 'input_ids' ? id : Number(input === 'attention_mask');
    const inputs = session.inputNames.map((input) => {
      const values = BigInt64Array.from(ids, (id) => BigInt(valueOf(input, id)));
      return [input, new runtime.Tensor('int64', values, [1, ids.length])] as const;
    });
    const [{ data = [], dims = [] } = {}] = Object.values(await session.run(Object.fromEntries(inputs)));
    return meanDirection(data, dims.at(-1) ?? 0);
  };
}

/** The sum of vectors that lie end to end, scaled to length 1. */
export function meanDirection(vectors: ArrayLike<number>, width: number): number[] {
  const sum = new Array<number>(width).fill(0);
  for (let at = 0; at < vectors.length; at++) sum[at % width] = (sum[at % width] ?? 0) + (vectors[at] ?? 0);
  const length = Math.sqrt(dot(sum, sum)) || 1;
  return sum.map((value) => value / length);
}

/** A vector's direction in a byte for each number, as Base64. */
export function packVector(vector: number[]): string {
  const scale = 127 / (Math.max(...vector.map(Math.abs)) || 1);
  return btoa(String.fromCharCode(...vector.map((value) => Math.round(value * scale) + 128)));
}

export function closenessAmong(packed: readonly string[], embed: Embed): Closeness {
  const vectors = packed.map((text) => {
    const values = Array.from(atob(text), (byte) => byte.charCodeAt(0) - 128);
    return meanDirection(values, values.length);
  });
  return async (query) => {
    const asked = await embed(query);
    return vectors.map((vector) => dot(vector, asked));
  };
}

const dot = (left: number[], right: number[]) =>
  left.reduce((sum, value, at) => sum + value * (right[at] ?? 0), 0);
