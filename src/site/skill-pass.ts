import { ContentCache, MemoryStore } from '../cache/content-cache.ts';
import { openCache } from '../cache/open-cache.ts';
import { inspectFile } from '../capabilities/inspect-file.ts';
import { keysAmong } from '../library/published/keys.ts';
import type { LoadedSkill } from '../library/read/parse-skill.ts';
import { passOver, type SkillPass, type SkillWork } from '../library/skill-pass.ts';
import { onEveryCore } from '../threads/task.ts';
import { openHtml } from './documents/render-document.ts';
import { skeletonLayoutOf } from './documents/skeleton-order.ts';
import { termsOfSkill } from './skill-terms.ts';
import { codeView } from './pages/source-view.ts';

/** All that a site needs of one skill alone: its capabilities, index terms and HTML. */
const prepareForSite: SkillWork = async (skill, { remember, cache, trees }) => {
  for (const file of skill.received) inspectFile(file, file === skill.entry ? 'loaded' : 'other', remember);
  keysAmong(skill.files, { remember });
  termsOfSkill(skill, remember);
  for (const file of skill.files) {
    const { document } = file;
    const layout = file === skill.entry ? skeletonLayoutOf(skill) : undefined;
    if (document && !document.problem)
      await openHtml(document, layout, trees.get(document.digest)).value(cache);
    else await codeView(file)?.value(cache);
  }
};

export const passForSite: SkillPass = (loaded) => passOver(loaded, prepareForSite);

/** With no cache, what the passes make waits in memory for its page. */
export function cacheForSite({
  library,
  cache: enabled,
}: {
  library: string;
  cache?: boolean;
}): ContentCache {
  const cache = openCache(library, { enabled });
  return cache.store ? cache : new ContentCache(new MemoryStore());
}

const hasDiagram = ({ files }: LoadedSkill) =>
  files.some(
    ({ bytes }) => bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('```mermaid'),
  );

export const passForSiteOnEveryCore = onEveryCore(passForSite, {
  entry: new URL('./skill-pass-thread.js', import.meta.url),
  sizeOf: ({ files }) => files.reduce((sum, { bytes, text }) => sum + ((bytes ?? text)?.length ?? 0), 0),
  needsMoreCode: hasDiagram,
});
