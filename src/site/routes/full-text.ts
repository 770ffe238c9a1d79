import { FULL_TEXT_FOLDER } from '../../publish/addresses.ts';
import { ready, recipe } from '../../publish/recipe.ts';
import type { FolderContent, RouteKind } from '../../publish/route.ts';
import { fullTextOfGuide, fullTextPages, type FullTextPage } from '../full-text/pages.ts';
import { runPagefind } from '../full-text/run-pagefind.ts';
import { shardsOf } from '../full-text/shards.ts';
import type { Site } from '../site.ts';

/** Every shard is searched by the first one's code. */
const CODE = /\.js$|^wasm\./;

const shard = recipe('full text', indexShard, { cached: true });

/** Each shard is a folder of Pagefind's files. The others lie inside the first, which lists them. */
export const fullTextRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { library, guides } = site;
    const shards = shardsOf(library.skills).filter((skills) => skills.length > 0);
    // The guides are in the last shard. They speak of the whole library, so in a large one they are alone there.
    if (shards.length !== 1) shards.push([]);
    const folders = shards.map((_, at) => (at === 0 ? '' : `${at}/`));
    return [
      ...shards.map((skills, at) => ({
        path: FULL_TEXT_FOLDER + folders[at],
        isSlow: true,
        async plan() {
          const ofGuides = (at === shards.length - 1 ? guides : []).map((guide) =>
            fullTextOfGuide(site, guide),
          );
          const ofSkills = skills.flatMap((skill) => fullTextPages(skill, library));
          return shard({ pages: [...ofSkills, ...(await Promise.all(ofGuides))], withCode: at === 0 });
        },
      })),
      { path: `${FULL_TEXT_FOLDER}shards.json`, plan: () => ready(JSON.stringify(folders.slice(1))) },
    ];
  },
};

async function indexShard({
  pages,
  withCode,
}: {
  pages: FullTextPage[];
  withCode: boolean;
}): Promise<FolderContent> {
  let files = await runPagefind(pages);
  // The browser cannot load an index of no words, so pages that have none are indexed by their titles.
  if (!files.some(({ path }) => path.endsWith('.pf_index'))) {
    files = await runPagefind(pages.map((page) => ({ ...page, description: page.title })));
  }
  return files.filter(({ path }) => withCode || !CODE.test(path)).map(({ path, content }) => [path, content]);
}
