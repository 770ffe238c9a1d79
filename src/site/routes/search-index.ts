import { readFile } from 'node:fs/promises';
import { sha256 } from '../../model/hashes.ts';
import type { Skill } from '../../model/skill.ts';
import { SEARCH_INDEX_PATH } from '../../publish/addresses.ts';
import { Pending, recipe } from '../../publish/recipe.ts';
import type { FolderContent, Route, RouteKind } from '../../publish/route.ts';
import { indexedSkills, indexFile } from '../../search/build-index.ts';
import { MODEL_FOLDER, VECTORS_PATH, type PublishedVectors } from '../../search/meaning/embedder.ts';
import { onEveryCore } from '../../threads/task.ts';
import type { Site } from '../site.ts';
import { hashOfTerms, termsOfSkill } from '../skill-terms.ts';

const searchIndex = recipe(
  'search index',
  onEveryCore(indexFile, {
    entry: new URL('../search-index-thread.js', import.meta.url),
    sizeOf: ({ parts }) =>
      parts.flatMap(({ strengths }) => strengths).reduce((sum, [, terms]) => sum + terms.length, 0),
  }),
);

export const searchIndexRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { skills, remember, config } = site.library;
    const model = config.search?.model;
    const termsOf = (skill: Skill) =>
      new Pending(
        () => hashOfTerms(skill),
        async () => termsOfSkill(skill, remember),
      );
    const plan = () =>
      searchIndex({
        skills: indexedSkills(skills),
        parts: skills.map(termsOf),
        hasModel: model !== undefined,
      });
    return [
      { path: SEARCH_INDEX_PATH, isSlow: true, plan },
      ...(model === undefined ? [] : meaningRoutes(site, model)),
    ];
  },
};

/** The skills' vectors, and the model with which a browser makes a query's. */
function meaningRoutes({ library: { skills }, folder }: Site, name: string): Route[] {
  const load = () => import('../../search/meaning/search-model.ts');

  async function planVectors() {
    const { openModel, passagesOf, vectorsOf } = await load();
    const [model, passages] = [await openModel(name, folder), skills.map(passagesOf)];
    const published = { model: versionOf(model), slugs: skills.map(({ slug }) => slug) };
    return new Pending(
      () => sha256(JSON.stringify([published, passages])),
      async (cache) =>
        JSON.stringify({
          ...published,
          vectors: await vectorsOf(passages, model, cache),
        } satisfies PublishedVectors),
    );
  }

  async function planModel() {
    const model = await (await load()).openModel(name, folder);
    const read = async ([file, { path }]: [string, { path: string }]): Promise<FolderContent[number]> => [
      `${versionOf(model)}/${file}`,
      await readFile(path),
    ];
    return new Pending(
      () => model.digest,
      () => Promise.all(Array.from(model.files, read)),
    );
  }

  return [
    { path: VECTORS_PATH, plan: planVectors },
    { path: MODEL_FOLDER, plan: planModel },
  ];
}

/** In the address, so that a browser never pairs new vectors with a model that it has kept. */
const versionOf = ({ digest }: { digest: string }) => digest.slice(0, 12);
