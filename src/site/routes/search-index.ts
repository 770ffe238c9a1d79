import { SEARCH_INDEX_PATH } from '../../publish/addresses.ts';
import { Pending, recipe } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { indexedSkills, mergeIndex } from '../../search/build-index.ts';
import type { IndexedSkill } from '../../search/search-index.ts';
import type { SkillTerms } from '../../search/skill-terms.ts';
import type { Site } from '../site.ts';
import { hashOfTerms, termsOfSkill } from '../skill-terms.ts';

const searchIndex = recipe(
  'search index',
  ({ skills, parts }: { skills: IndexedSkill[]; parts: SkillTerms[] }) =>
    JSON.stringify(mergeIndex(skills, parts)),
);

export const searchIndexRoutes: RouteKind<Site> = {
  ofSite: ({ library: { skills, remember } }) => [
    {
      path: SEARCH_INDEX_PATH,
      plan: () =>
        searchIndex({
          skills: indexedSkills(skills),
          parts: skills.map(
            (skill) =>
              new Pending(
                () => hashOfTerms(skill),
                async () => termsOfSkill(skill, remember),
              ),
          ),
        }),
    },
  ],
};
