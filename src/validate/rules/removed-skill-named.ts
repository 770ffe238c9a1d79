import { skillFile, withBody } from '../example.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const body = 'Then follow `restart-service`.';
const before = withBody(body, {
  'skills/restart-service/SKILL.md': skillFile({ name: 'restart-service' }),
}).files;

export const removedSkillNamed: Rule = {
  id: 'removed-skill-named',
  summary: 'Under --since, a skill still names one that the change removed or renamed.',
  reason: 'The name is no link, so no other rule can tell that it leads nowhere now.',
  remedy: 'Name the skill that took its place, or drop the mention.',
  severity: 'warning',
  failing: { before, ...withBody(body) },
  passing: { before, ...withBody('Then restart the service.') },
  *checkFile({ document }, _, { change }) {
    if (!change?.removed.size) return;
    for (const reference of document.references) {
      const name = reference.value.replace(/^([/@$]|[\w-]+:)/, '');
      if (reference.kind === 'link' || reference.kind === 'image' || !change.removed.has(name)) continue;
      yield { message: `The skill ${quoted(name)} no longer exists.`, span: reference };
    }
  },
};
