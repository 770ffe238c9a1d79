import { json, OPS_ENTRY, PLUGIN_MANIFEST, withMarketplace } from '../plugin-example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const manifest = { [PLUGIN_MANIFEST]: json({ name: 'ops' }) };

export const pluginNotListed = defineRule({
  id: 'plugin-not-listed',
  summary: 'The library has a plugin that its marketplace does not list.',
  reason: 'Nobody can install it from the marketplace.',
  remedy: 'Add an entry for it, or list its folder under "exclude" in the config.',
  severity: 'warning',
  failing: withMarketplace([], manifest),
  passing: withMarketplace([OPS_ENTRY], manifest),
  messages: {
    omitted: ({ plugin, root, marketplace }: Record<'plugin' | 'root' | 'marketplace', string>) => ({
      message: `${marketplace} does not list the plugin ${quoted(plugin)}.`,
      hint: `Add ${JSON.stringify({ name: plugin, source: root === '.' ? './' : `./${root}` })} to its "plugins".`,
    }),
  },
  checkFact: (fact) =>
    fact.kind === 'plugin-omitted' && {
      messageId: 'omitted',
      values: { plugin: fact.plugin, root: fact.root, marketplace: fact.marketplace },
    },
});
