import { OPS_ENTRY, withMarketplace } from '../plugin-example.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const pluginNameDuplicate = defineRule({
  id: 'plugin-name-duplicate',
  summary: 'A marketplace lists two plugins of the same name.',
  reason: 'A plugin is installed by its name, so one of them cannot be reached.',
  remedy: 'Rename one of the entries, or remove it.',
  ...STOPS_LOADING,
  failing: withMarketplace([OPS_ENTRY, OPS_ENTRY]),
  passing: withMarketplace([OPS_ENTRY]),
  messages: {
    repeated: ({ name, firstLine }: { name: string; firstLine: number }) =>
      `The plugin ${quoted(name)} is already listed on line ${firstLine}.`,
    renamed: ({ name, published }: Record<'name' | 'published', string>) => ({
      message: `Another source or marketplace has a plugin named ${quoted(name)}, so this one is ${quoted(published)}.`,
      hint: 'To keep the name for one of them, leave the other out.',
    }),
  },
  checkFact(fact) {
    if (fact.kind === 'plugin-renamed') {
      const { name, published, format } = fact;
      return { messageId: 'renamed', values: { name, published }, ...severityIn(format, true) };
    }
    return (
      fact.kind === 'plugin-repeated' && {
        messageId: 'repeated',
        values: { name: fact.name, firstLine: fact.firstLine },
        ...severityIn(fact.format),
      }
    );
  },
});
