import { collectionsOf } from '../../library/collections.ts';
import { shareNamespace } from '../../library/plugins/membership.ts';
import { CONFIG_FILE } from '../../model/config.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { skillFile } from '../example.ts';
import { json, withPlugin } from '../plugin-example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withCollection = (include: string[]) =>
  withPlugin(
    {},
    {
      'plugins/web/.claude-plugin/plugin.json': json({ name: 'web' }),
      'plugins/web/skills/deploy/SKILL.md': skillFile({}, 'Another way.'),
      [CONFIG_FILE]: json({ collections: { release: { include } } }),
    },
  );

export const collectionNameClash = defineRule({
  id: 'collection-name-clash',
  summary: 'A collection has skills of the same name from different plugins.',
  reason: 'The skills of a collection are installed side by side, so both would need the same folder.',
  remedy: 'Keep one of them in the collection. Its "include" and "exclude" take plugin:name.',
  severity: 'warning',
  failing: withCollection(['deploy']),
  passing: withCollection(['ops:deploy']),
  messages: {
    clash: ({ collection, first, second }: Record<'collection' | 'first' | 'second', string>) =>
      `The collection ${quoted(collection)} has both ${first} and ${second}, which would be installed in one folder.`,
  },
  *checkLibrary({ library }) {
    const nameOf = uniqueNamer(library.skills);
    for (const { name: collection, skills } of collectionsOf(library)) {
      const firsts = new Map<string, Skill>();
      for (const skill of skills) {
        const first = firsts.get(skill.name) ?? skill;
        firsts.set(skill.name, first);
        if (shareNamespace(first, skill)) continue;
        const values = { collection, first: nameOf(first), second: nameOf(skill) };
        yield { messageId: 'clash', values, concerns: [first.path, skill.path] };
      }
    }
  },
});
