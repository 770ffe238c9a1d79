import { BUDGETS } from '../../model/agents.ts';
import type { Skill } from '../../model/skill.ts';
import { formatCount } from '../../model/text.ts';
import { catalogText, estimateTokens } from '../../model/tokens.ts';

export function catalogBudgets(skills: Skill[]) {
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
