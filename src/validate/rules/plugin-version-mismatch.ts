import { json, OPS_ENTRY, PLUGIN_MANIFEST, withMarketplace } from '../plugin-example.ts';
import { oncePerPlace } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const manifest = { [PLUGIN_MANIFEST]: json({ name: 'ops', version: '1.1.0' }) };

export const pluginVersionMismatch = defineRule({
  id: 'plugin-version-mismatch',
  summary: "A plugin's marketplace entries and manifests give different versions.",
  reason:
    'Claude Code takes the version in plugin.json, so raising only the other one offers nobody an update.',
  remedy: 'Make them the same, or state the version only in plugin.json.',
  severity: 'warning',
  failing: withMarketplace([{ ...OPS_ENTRY, version: '1.0.0' }], manifest),
  passing: withMarketplace([{ ...OPS_ENTRY, version: '1.1.0' }], manifest),
  messages: {
    differs: ({ plugin, here, there, other }: Record<'plugin' | 'here' | 'there' | 'other', string>) =>
      `The version of ${quoted(plugin)} is ${quoted(here)} here, but ${quoted(there)} in ${other}.`,
  },
  *checkLibrary({ library }) {
    const differing = library.plugins.flatMap(({ name: plugin, declarations }) => {
      const [deciding, ...others] = ['manifest', 'entry'].flatMap((wanted) =>
        declarations.flatMap(({ kind, version }) => (kind === wanted && version ? version : [])),
      );
      return others.flatMap((here) =>
        deciding && here.text !== deciding.text ? { ...here, plugin, deciding } : [],
      );
    });
    for (const { plugin, text: here, deciding, location: file, position } of oncePerPlace(differing)) {
      const values = { plugin, here, there: deciding.text, other: deciding.location };
      yield { messageId: 'differs', values, file, position };
    }
  },
});
