import type { Skill } from '../../model/skill.ts';
import { CHANGES_ADDRESS, FEED_PATH, historyAddress } from '../../publish/addresses.ts';
import { ready } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { atomFeed } from '../feed.ts';
import { commitView, coverageOf, type CommitView } from '../pages/history-view.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface HistoryPage extends Page {
  kind: 'History';
  /** Unset on the page of the whole library. */
  skill?: SkillLink;
  commits: CommitView[];
  /** What the list does not cover. */
  coverage?: string;
}

export const historyRoutes: RouteKind<Site> = {
  ofSkill: (site, skill) =>
    site.library.config.history
      ? [pageRoute<HistoryPage>(site, historyAddress(skill), () => historyPage(site, skill))]
      : [],
  ofSite: (site) =>
    site.library.config.history
      ? [
          pageRoute<HistoryPage>(site, CHANGES_ADDRESS, () => historyPage(site)),
          { path: FEED_PATH, plan: async () => ready(atomFeed(site, await commitsOf(site))) },
        ]
      : [],
};

async function historyPage(site: Site, skill?: Skill): Promise<PagePlan<HistoryPage>> {
  const link = skill && skillLink(site, skill);
  return {
    kind: 'History',
    title: link ? `History of ${link.name}` : 'Changes',
    section: skill ? '' : CHANGES_ADDRESS,
    skill: link,
    commits: await commitsOf(site, skill),
    coverage: coverageOf(await site.history()),
  };
}

async function commitsOf(site: Site, skill?: Skill): Promise<CommitView[]> {
  const { commits = [] } = (await site.history()) ?? {};
  return commits.flatMap((commit) => {
    const changes = commit.changes.filter((change) => !skill || change.skill === skill);
    return changes.length > 0 ? commitView(site, { ...commit, changes }) : [];
  });
}
