import { withFields } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

const POLICY_FILE = 'agents/openai.yaml';
const fields = { 'disable-model-invocation': 'true' };

export const userOnlyIgnored = defineRule({
  id: 'user-only-ignored',
  summary: `The skill sets "disable-model-invocation" and has no ${POLICY_FILE}.`,
  reason: 'Codex ignores that key, so its model may start a skill that is meant for the user alone.',
  remedy: `Set "policy.allow_implicit_invocation" to false in ${POLICY_FILE}.`,
  severity: 'warning',
  targets: ['codex'],
  failing: withFields(fields),
  passing: withFields(fields, {
    [`skills/deploy/${POLICY_FILE}`]: 'policy:\n  allow_implicit_invocation: false\n',
  }),
  messages: {
    ignored: 'Codex ignores "disable-model-invocation".',
  },
  *checkSkill(skill) {
    if (!skill.userOnly || skill.files.some(({ path }) => path === POLICY_FILE)) return;
    yield { messageId: 'ignored', span: fieldOf(skill, 'disable-model-invocation')?.key };
  },
});
