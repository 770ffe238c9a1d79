import type { Skill } from '../../model/skill.ts';
import { formatCount } from '../../model/text.ts';
import { catalogText, estimateTokens } from '../../model/tokens.ts';

const BUDGETS = [
  { label: 'Claude Code: 1% of a 200,000-token context', limit: 2000, unit: 'tokens' },
  { label: 'Claude Code: 1% of a million-token context', limit: 10_000, unit: 'tokens' },
  { label: 'Codex: 2% of a 200,000-token context', limit: 4000, unit: 'tokens' },
  { label: 'Codex, when the context is unknown', limit: 8000, unit: 'characters' },
];

export function catalogBudgets(skills: Skill[]) {
  const entries = skills.filter((skill) => !skill.userOnly).map(catalogText);
  return BUDGETS.map(({ label, limit, unit }) => {
    const value = entries.reduce(
      (sum, text) => sum + (unit === 'tokens' ? estimateTokens(text) : text.length),
      0,
    );
    return {
      label,
      limit,
      value,
      note: `${formatCount(value)} of ${formatCount(limit)} ${unit}${value > limit ? ': over' : ''}`,
    };
  });
}
