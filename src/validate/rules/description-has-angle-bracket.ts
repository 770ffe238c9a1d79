import { withFields } from '../example.ts';
import { textFieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';

export const descriptionHasAngleBracket = defineRule({
  id: 'description-has-angle-bracket',
  summary: 'The description holds "<" or ">".',
  reason: "claude.ai rejects XML tags there, and Anthropic's packager rejects either character.",
  remedy: 'Say it in words, or use other brackets.',
  severity: 'error',
  targets: ['claude-ai'],
  failing: withFields({ description: 'Use when asked to deploy <service>.' }),
  passing: withFields({ description: 'Use when asked to deploy a service.' }),
  messages: {
    bracket: ({ bracket }: { bracket: string }) => `claude.ai rejects a description that holds "${bracket}".`,
  },
  *checkSkill(skill) {
    const field = textFieldOf(skill, 'description');
    const bracket = field && /[<>]/.exec(field.text)?.[0];
    if (bracket) yield { messageId: 'bracket', values: { bracket }, span: field.span };
  },
});
