// The one pass over a skill: its Markdown is parsed once, and all that needs no other skill is made from it.
import type { Root } from 'mdast';
import { ContentCache, MemoryStore, type CacheEntry } from '../cache/content-cache.ts';
import { Results } from '../cache/results.ts';
import { readDocument } from '../markdown/read-document.ts';
import type { MarkdownDocument } from '../model/document.ts';
import type { Library } from '../model/library.ts';
import type { Skill } from '../model/skill.ts';
import { nodeOf } from './link/skill-node.ts';
import { parseSkill, type LoadedSkill } from './read/parse-skill.ts';

/** What the cache keeps of a skill, under the hashes of its files. */
export interface SkillResult {
  /** By the hash of the file. */
  documents: Map<string, MarkdownDocument>;
  /** What `Library.remember` will be asked for. Unset where the pass only parsed. */
  results?: Map<string, unknown>;
}

/** `outputs` are large results, such as HTML, which go to the cache apart and are read only when they are needed. */
export type SkillPass = (skill: LoadedSkill) => Promise<{ result: SkillResult; outputs: CacheEntry[] }>;

/**
 * More work for a pass. It asks for the results that later steps will ask for, through the same functions, so a step
 * that finds none still gives the same answer. The skill is not linked yet.
 */
export type SkillWork = (
  skill: Skill,
  tools: Pick<Library, 'remember'> & { cache: ContentCache; trees: ReadonlyMap<string, Root> },
) => Promise<void>;

export async function passOver(loaded: LoadedSkill, work?: SkillWork): ReturnType<SkillPass> {
  const documents = new Map<string, MarkdownDocument>();
  const trees = new Map<string, Root>();
  for (const { bytes, digest = '' } of loaded.files) {
    if (bytes && !documents.has(digest)) documents.set(digest, readDocument(bytes, digest, trees));
  }
  if (!work) return { result: { documents }, outputs: [] };

  const parsed = parseSkill(loaded, (_bytes, digest) => documents.get(digest) as MarkdownDocument);
  const [results, store] = [new Results(new ContentCache()), new MemoryStore()];
  const skill = nodeOf(parsed, { layer: 'library', group: loaded.group }, false);
  await work(skill, { remember: results.remember, cache: new ContentCache(store), trees });
  return { result: { documents, results: results.recent }, outputs: [...store.entries.values()] };
}
