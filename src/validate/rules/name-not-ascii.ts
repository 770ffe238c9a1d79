import { labelOf, targetsWhere, type Target } from '../../model/agents.ts';
import { skillFile, withFields } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const REJECTING = targetsWhere(({ rejects }) => rejects?.includes('non-ascii-names'));

export const nameNotAscii = defineRule({
  id: 'name-not-ascii',
  summary: 'The name has letters beyond a to z.',
  reason: 'The spec allows them, but claude.ai and Copilot do not.',
  remedy: 'Use only a to z, digits and hyphens, in the name and in the folder.',
  severity: 'error',
  targets: REJECTING,
  failing: { files: { 'skills/déployer/SKILL.md': skillFile({ name: 'déployer' }) } },
  passing: withFields({}),
  messages: {
    rejected: ({ target, name }: { target: Target; name: string }) =>
      `${labelOf(target)} rejects the name ${quoted(name)}, which is not ASCII.`,
  },
  *checkSkill(skill, { targets }) {
    const field = fieldOf(skill, 'name');
    if (typeof field?.value !== 'string' || !/\P{ASCII}/u.test(field.value)) return;
    for (const target of REJECTING.filter((known) => targets.includes(known))) {
      yield { messageId: 'rejected', values: { target, name: field.value }, span: field.span };
    }
  },
});
