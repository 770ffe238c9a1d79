import {
  isInstallableName,
  isOfficialMarketplaceName,
  isReservedMarketplaceName,
  isReservedPluginName,
} from '../../model/plugin-name.ts';
import { withPlugin } from '../plugin-example.ts';
import { oncePerPlace } from '../plugin-parts.ts';
import { STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const pluginNameInvalid = defineRule({
  id: 'plugin-name-invalid',
  summary: 'The name of a plugin or marketplace is reserved, or has characters that Claude Code refuses.',
  reason:
    "Claude Code does not install it, or its validator refuses it. Names that pass for Anthropic's own are kept for Anthropic.",
  remedy: 'Name it for what it does, in lower-case words joined by hyphens.',
  ...STOPS_LOADING,
  failing: withPlugin({ name: 'claude-ops' }),
  passing: withPlugin({}),
  messages: {
    characters: ({ name }: { name: string }) =>
      `The name ${quoted(name)} may have only ASCII letters, digits, ".", "_" and "-", and must start with a letter or digit.`,
    marketplace: ({ name }: { name: string }) => `Claude Code reserves the marketplace name ${quoted(name)}.`,
    plugin: ({ name }: { name: string }) =>
      `"claude plugin validate" refuses the name ${quoted(name)}, since it passes for one of Anthropic's own.`,
  },
  *checkLibrary({ library: { marketplaces, plugins } }) {
    const { name, owner, location, namePosition } =
      marketplaces.find(({ format }) => format === 'claude') ?? {};
    const isOfficial = name !== undefined && isOfficialMarketplaceName(name);
    if (name !== undefined && !(isOfficial && /anthropic/i.test(`${owner?.name} ${owner?.email}`))) {
      const place = { values: { name }, file: location, position: namePosition };
      if (!isInstallableName(name)) yield { messageId: 'characters', ...place };
      else if (isReservedMarketplaceName(name)) yield { messageId: 'marketplace', ...place };
    }
    const claudes = plugins.map(({ declarations }) =>
      declarations.filter(({ format }) => format === 'claude'),
    );
    // A listed plugin goes by its entry's name, and the name in its manifest only has to be one word.
    const names = claudes.flatMap((own) =>
      own.flatMap(({ name }, index) => (name && (index === 0 || name.text.includes(' ')) ? name : [])),
    );
    for (const stated of oncePerPlace(names)) {
      const place = { values: { name: stated.text }, file: stated.location, position: stated.position };
      if (!isInstallableName(stated.text)) yield { messageId: 'characters', ...place };
      else if (!isOfficial && isReservedPluginName(stated.text))
        yield { messageId: 'plugin', ...place, severity: 'warning' };
    }
  },
});
