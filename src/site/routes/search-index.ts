import { SEARCH_INDEX_PATH } from '../../publish/addresses.ts';
import { recipe, shared } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { indexedSkills, mergeIndex } from '../../search/build-index.ts';
import type { IndexedSkill } from '../../search/search-index.ts';
import type { SkillTerms } from '../../search/skill-terms.ts';
import { rememberedTerms } from '../similar.ts';
import type { Site } from '../site.ts';

const searchIndex = recipe(
  'search index',
  ({ skills, parts }: { skills: IndexedSkill[]; parts: SkillTerms[] }) =>
    JSON.stringify(mergeIndex(skills, parts)),
);

export const searchIndexRoutes: RouteKind<Site> = {
  ofSite: ({ library: { skills }, cache }) => [
    {
      path: SEARCH_INDEX_PATH,
      isSlow: true,
      plan: () =>
        searchIndex({
          skills: indexedSkills(skills),
          parts: skills.map((skill) => shared<SkillTerms>(rememberedTerms(skill, cache))),
        }),
    },
  ],
};
