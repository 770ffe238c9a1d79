import { perSkill } from '../../library/link/skill-key.ts';
import { BUDGETS, targetsWhere } from '../../model/agents.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { count } from '../../model/messages.ts';
import type { Plugin } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { catalogText, tokenCost } from '../../model/tokens.ts';
import { withLongDescriptions } from '../example.ts';
import { distinct } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const BUDGET = Math.min(...BUDGETS.map(({ limit, unit }) => (unit === 'tokens' ? limit : limit / 4)));
const BUDGETED = targetsWhere(({ budgets }) => budgets);

const offeredOf = (skills: Skill[]) => skills.filter((skill) => !skill.internal && !skill.userOnly);
const costOf = perSkill((skill) => tokenCost(skill).always);
const tokensOf = (skills: Skill[]) => skills.reduce((sum, skill) => sum + costOf(skill), 0);

export const catalogOverBudget = defineRule({
  id: 'catalog-over-budget',
  summary:
    "The names and descriptions of all skills, or of one plugin's, come to more than about 2,000 tokens.",
  reason:
    'Claude Code lists skills in 1% of its context, and Codex in 2% or 8,000 characters. Past that they shorten or drop descriptions.',
  remedy:
    'Shorten the longest descriptions, or define "collections" in the config so that people install a part.',
  severity: 'warning',
  failing: withLongDescriptions(8),
  passing: withLongDescriptions(7),
  messages: {
    over: ({ skills, tokens }: Record<'skills' | 'tokens', number>) =>
      `Listing the ${count(skills, 'skill')} that a model is offered takes about ${count(tokens)} tokens; Claude Code and Codex may allow as few as ${count(BUDGET)}.`,
    house: ({ skills, tokens, most }: Record<'skills' | 'tokens' | 'most', number>) =>
      `Listing the ${count(skills, 'skill')} that a model is offered takes about ${count(tokens)} tokens; this library allows ${count(most)}.`,
    plugin: ({
      plugin,
      skills,
      tokens,
      most,
    }: { plugin: string } & Record<'skills' | 'tokens' | 'most', number>) => ({
      message: `Listing the ${count(skills, 'skill')} that the plugin ${quoted(plugin)} offers a model takes about ${count(tokens)} tokens; the budget is ${count(most)}.`,
      hint: 'Shorten the longest descriptions, or split the plugin.',
    }),
  },
  *checkLibrary({ library, targets }) {
    const isInstalledInParts = Object.keys(library.config.collections).length > 0;
    const hasBudget = targets.length === 0 || targets.some((target) => BUDGETED.includes(target));
    const most = library.config.thresholds?.catalogTokens;
    if (!most && !hasBudget) return;
    const skillsOf = ({ skills }: Plugin) => skills.map(({ path }) => path);
    for (const { name: plugin, skills, declarations } of distinct(library.plugins, skillsOf)) {
      const offered = offeredOf(skills);
      const values = { plugin, skills: offered.length, tokens: tokensOf(offered), most: most ?? BUDGET };
      if (values.tokens <= values.most) continue;
      const { location: file, position } = declarations[0] ?? {};
      yield { messageId: 'plugin', values, file, position, severity: most ? 'error' : undefined };
    }

    if (!most && isInstalledInParts) return;
    const offered = offeredOf(library.skills).filter(({ plugins }) => plugins.length === 0);
    const tokens = tokensOf(offered);
    if (tokens <= (most ?? BUDGET)) return;
    if (most) {
      yield { messageId: 'house', values: { skills: offered.length, tokens, most }, severity: 'error' };
      return;
    }
    const longest = offered.reduce((most, skill) =>
      catalogText(skill).length > catalogText(most).length ? skill : most,
    );
    yield {
      messageId: 'over',
      values: { skills: offered.length, tokens },
      file: library.hasConfigFile ? CONFIG_FILE : longest.entry,
    };
  },
});
