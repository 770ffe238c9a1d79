import { skillNowNamed } from '../../model/successor.ts';
import { skillFile, withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const body = 'Then follow `restart-service`.';
const before = withBody(body, {
  'skills/restart-service/SKILL.md': skillFile({ name: 'restart-service' }),
}).files;

export const removedSkillNamed = defineRule({
  id: 'removed-skill-named',
  summary: 'Under --since, a skill still names one that the change removed or renamed.',
  reason: 'The name is no link, so no other rule can tell that it leads nowhere now.',
  remedy: 'Name the skill that took its place, or drop the mention.',
  severity: 'warning',
  failing: { before, ...withBody(body) },
  passing: { before, ...withBody('Then restart the service.') },
  messages: {
    gone: ({ name }: { name: string }) => `The skill ${quoted(name)} no longer exists.`,
    replaced: ({ name, successor }: { name: string; successor: string }) => ({
      message: `The skill ${quoted(name)} no longer exists.`,
      hint: `Name ${quoted(successor)}, which took its place.`,
    }),
  },
  *checkFile({ document }, _, { library, change }) {
    if (!change?.removed.size) return;
    for (const reference of document.references) {
      const name = reference.value.replace(/^([/@$]|[\w-]+:)/, '');
      if (reference.kind === 'link' || reference.kind === 'image' || !change.removed.has(name)) continue;
      const renamed = [...change.successors].find(([earlier]) => earlier.name === name)?.[1];
      const successor = (skillNowNamed(library, name) ?? renamed)?.name;
      if (successor) yield { messageId: 'replaced', values: { name, successor }, span: reference };
      else yield { messageId: 'gone', values: { name }, span: reference };
    }
  },
});
