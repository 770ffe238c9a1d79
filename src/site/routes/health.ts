import type { Diagnostic } from '../../model/diagnostic.ts';
import { tokenCost } from '../../model/tokens.ts';
import { HEALTH_ADDRESS } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { catalogBudgets } from '../pages/catalog-budgets.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';

export interface HealthPage extends Page {
  kind: 'Health';
  /** `tokens` are those that are always loaded. */
  skills: (SkillLink & { findings: Diagnostic[]; tokens: number })[];
  /** The findings that belong to no skill. */
  libraryFindings: Diagnostic[];
  budgets: ReturnType<typeof catalogBudgets>;
}

export const healthRoutes: RouteKind<Site> = {
  ofSite: (site) => [pageRoute<HealthPage>(site, HEALTH_ADDRESS, () => healthPage(site))],
};

function healthPage(site: Site): PagePlan<HealthPage> {
  const skills = site.library.skills.map((skill) => ({
    ...skillLink(site, skill),
    findings: site.findingsOf(skill),
    tokens: tokenCost(skill).always,
  }));
  const ofSkills = new Set(skills.flatMap(({ findings }) => findings));
  return {
    kind: 'Health',
    title: 'Health',
    section: HEALTH_ADDRESS,
    skills,
    libraryFindings: site.diagnostics.filter((diagnostic) => !ofSkills.has(diagnostic)),
    budgets: catalogBudgets(site.library.skills),
  };
}
