import { replacementOf } from '../../model/successor.ts';
import { skillFile, withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const others = {
  'skills/old-restart/SKILL.md': skillFile({
    name: 'old-restart',
    metadata: '\n  deprecated: "true"\n  replaced-by: safe-restart',
  }),
  'skills/safe-restart/SKILL.md': skillFile({ name: 'safe-restart' }),
};

export const deprecatedSkillNamed = defineRule({
  id: 'deprecated-skill-named',
  summary: 'A skill names or links to one that is deprecated.',
  reason: 'It sends the agent to a skill that is no longer recommended, and that may be removed.',
  remedy: 'Name another skill, or drop the mention.',
  severity: 'warning',
  failing: withBody('Then follow `old-restart`.', others),
  passing: withBody('Then follow `safe-restart`.', others),
  messages: {
    deprecated: ({ name }: { name: string }) => `The skill ${quoted(name)} is deprecated.`,
    replaced: ({ name, successor }: { name: string; successor: string }) => ({
      message: `The skill ${quoted(name)} is deprecated.`,
      hint: `Name ${quoted(successor)}, which replaces it.`,
    }),
  },
  *checkLibrary({ library, skills }) {
    if (!library.skills.some(({ deprecation }) => deprecation)) return;
    for (const skill of skills.filter(({ deprecation }) => !deprecation)) {
      for (const file of skill.files) {
        for (const link of file.links) {
          const named = 'skill' in link.target ? link.target.skill : undefined;
          if (!named?.deprecation) continue;
          const next = replacementOf(library, named);
          // A successor may well say what it replaces.
          if (next === skill) continue;
          const concerns = [named, next ?? named].map(({ entry }) => entry.location);
          const [place, name] = [{ skill, file, span: link, concerns }, named.name];
          if (next) yield { messageId: 'replaced', values: { name, successor: next.name }, ...place };
          else yield { messageId: 'deprecated', values: { name }, ...place };
        }
      }
    }
  },
});
