import type { Diagnostic } from '../../model/diagnostic.ts';
import { tokenCost, catalogText, estimateTokens } from '../../model/tokens.ts';
import { HEALTH_ADDRESS, pluginAddress } from '../../publish/addresses.ts';
import { isInstallable } from '../../publish/installable.ts';
import type { RouteKind } from '../../publish/route.ts';
import { isHouseRule } from '../../validate/rule.ts';
import { rules } from '../../validate/rule-list.ts';
import { secretInFile } from '../../validate/rules/secret-in-file.ts';
import { countOf } from '../../validate/reporters/report.ts';
import { findingsInEntry, findingViews, type FindingView } from '../pages/finding-view.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import type { Site } from '../site.ts';
import { BUDGETS } from '../../model/agents.ts';
import type { Skill } from '../../model/skill.ts';
import { formatCount } from '../../model/text.ts';

type Counts = ReturnType<typeof countOf>;

export interface HealthPage extends Page {
  kind: 'Health';
  skillCount: number;
  counts: Counts;
  /** The skills that have findings, the most urgent first. */
  faulty: (SkillLink & { findings: FindingView[]; counts: Counts; isInstallable: boolean })[];
  /** The findings that belong to no skill. */
  libraryFindings: FindingView[];
  /** The rules that found something, the most urgent first. */
  rules: {
    id: string;
    summary: string;
    reason: string;
    remedy: string;
    counts: Counts;
    skills: SkillLink[];
  }[];
  /** The tokens that each skill always loads, the most first. */
  costs: { label: string; href: string; value: number }[];
  budgets: ReturnType<typeof catalogBudgets>;
}

export const healthRoutes: RouteKind<Site> = {
  ofSite: (site) => [pageRoute<HealthPage>(site, HEALTH_ADDRESS, () => healthPage(site))],
};

const HOUSE_RULES = new Set(rules.filter(isHouseRule).map(({ id }) => id));

/** A leaked key, then what breaks a skill for its users, and only then the house style. Counts break ties. */
function urgencyOf(findings: Diagnostic[]): number {
  const weightOf = ({ rule, severity }: Diagnostic) =>
    rule === secretInFile.id ? 4 : (severity === 'error' ? 2 : 0) + (HOUSE_RULES.has(rule) ? 0 : 1);
  const worst = findings.reduce((most, finding) => Math.max(most, weightOf(finding)), 0);
  return worst + 1 - 1 / (1 + findings.filter((finding) => weightOf(finding) === worst).length);
}

/** A marketplace file has no page, since it may list what is internal. An entry's plugin has one. */
async function libraryFindings(site: Site, findings: Diagnostic[]): Promise<FindingView[]> {
  const placeOf = ({ file, line, column }: Diagnostic) => `${file}:${line}:${column}`;
  const pluginPages = new Map<string, string>();
  for (const plugin of findings.length > 0 ? site.library.plugins : []) {
    for (const finding of await findingsInEntry(site, plugin))
      pluginPages.set(placeOf(finding), site.addresses.href(pluginAddress(plugin), 'page.findings'));
  }
  return findingViews(site, findings).map((view) => ({
    ...view,
    lineHref: view.lineHref ?? pluginPages.get(placeOf(view)),
  }));
}

async function healthPage(site: Site): Promise<PagePlan<HealthPage>> {
  const { skills } = site.library;
  const faulty = skills
    .map((skill) => ({ skill, findings: site.findingsOf(skill), isInstallable: isInstallable(skill) }))
    .filter(({ findings }) => findings.length > 0)
    .map((entry) => ({ ...entry, link: skillLink(site, entry.skill), urgency: urgencyOf(entry.findings) }))
    .sort(
      (left, right) =>
        Number(left.isInstallable) - Number(right.isInstallable) || right.urgency - left.urgency,
    );
  const ofSkills = new Set(faulty.flatMap(({ findings }) => findings));
  const ofLibrary = site.diagnostics.filter((diagnostic) => !ofSkills.has(diagnostic));

  return {
    kind: 'Health',
    title: 'Health',
    section: HEALTH_ADDRESS,
    skillCount: skills.length,
    counts: countOf(site.diagnostics),
    faulty: faulty.map(({ skill, link, findings, isInstallable }) => ({
      ...link,
      findings: findingViews(site, findings, [skill]),
      counts: countOf(findings),
      isInstallable,
    })),
    libraryFindings: await libraryFindings(site, ofLibrary),
    rules: rules
      .map((rule) => ({ ...rule, findings: site.diagnostics.filter((found) => found.rule === rule.id) }))
      .filter(({ findings }) => findings.length > 0)
      .sort((left, right) => urgencyOf(right.findings) - urgencyOf(left.findings))
      .map(({ id, summary, reason, remedy, findings }) => ({
        id,
        summary,
        reason,
        remedy,
        counts: countOf(findings),
        skills: faulty
          .filter((entry) => entry.findings.some(({ rule }) => rule === id))
          .map(({ link }) => link),
      })),
    costs: skills
      .map((skill) => ({ link: skillLink(site, skill), value: tokenCost(skill).always }))
      .sort((left, right) => right.value - left.value)
      .map(({ link, value }) => ({ label: link.name, href: link.href, value })),
    budgets: catalogBudgets(skills),
  };
}

function catalogBudgets(skills: Skill[]) {
  const entries = skills.filter((skill) => !skill.userOnly).map(catalogText);
  return BUDGETS.map(({ label, limit, unit, when }) => {
    const value = entries.reduce(
      (sum, text) => sum + (unit === 'tokens' ? estimateTokens(text) : text.length),
      0,
    );
    return {
      label: `${label}: ${when}`,
      limit,
      value,
      note: `${formatCount(value)} of ${formatCount(limit)} ${unit}${value > limit ? ': over' : ''}`,
    };
  });
}
