import { OPS_ENTRY, withMarketplace } from '../plugin-example.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

type Values = { name: string; range?: string };

const needy = { ...OPS_ENTRY, dependencies: ['base'] };

export const pluginDependencyMissing = defineRule({
  id: 'plugin-dependency-missing',
  summary:
    'A plugin depends on one that its marketplace does not offer, or on a version that it does not have.',
  reason: 'Claude Code does not load a plugin until all of its dependencies are installed.',
  remedy: 'Correct the name, add that plugin to the marketplace, or remove the dependency.',
  ...STOPS_LOADING,
  failing: withMarketplace([needy]),
  passing: withMarketplace([needy, { name: 'base', source: { source: 'github', repo: 'acme/base' } }]),
  messages: {
    unlisted: ({ name }: Values) => `The marketplace has no plugin ${quoted(name)}.`,
    'other-marketplace': ({ name }: Values) => ({
      message: `Claude Code does not install ${quoted(name)} by itself, since it is in another marketplace.`,
      hint: 'List that marketplace under "allowCrossMarketplaceDependenciesOn" in this one.',
    }),
    version: ({ name, range = '' }: Values) => ({
      message: `The plugin ${quoted(name)} has no version that fits ${quoted(range)}.`,
      hint: 'Change the range, or give that plugin a version in it.',
    }),
  },
  checkFact: (fact) =>
    fact.kind === 'plugin-dependency' && {
      messageId: fact.problem,
      values: { name: fact.name, range: fact.range },
      // Its users may have the other plugin already.
      ...severityIn(fact.format, fact.problem === 'other-marketplace'),
    },
});
