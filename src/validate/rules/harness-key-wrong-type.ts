import { truncate } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { isBlank, kindOfValue, sourceOf } from '../fields.ts';
import { boolean, agentKeys } from '../harness-keys.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const harnessKeyWrongType = defineRule({
  id: 'harness-key-wrong-type',
  summary: "One of an agent's own keys has a value that the agent does not expect.",
  reason: 'The agent ignores or misreads the value, so the skill does not behave as its author meant.',
  remedy: 'Give the key a value of the type that the finding names.',
  severity: 'warning',
  fixable: true,
  failing: withFields({ 'argument-hint': '[service]' }),
  passing: withFields({ 'argument-hint': '"[service]"', 'user-invocable': 'yes' }),
  messages: {
    wrong: ({
      key,
      expected,
      found,
      quotedForm,
    }: Record<'key' | 'expected' | 'found', string> & { quotedForm?: string }) => ({
      message: `"${key}" should be ${expected}, but it is ${found}.`,
      hint: quotedForm
        ? `Put it in quotes: ${key}: ${truncate(quotedForm, 120)}`
        : `Change it to ${expected}.`,
    }),
  },
  *checkSkill(skill) {
    const { fields } = skill.entry.document.frontmatter;
    const internal = [...(fields.get('metadata')?.fields ?? [])].filter(([key]) => key === 'internal');
    for (const [key, field] of [...fields, ...internal]) {
      const type = key === 'internal' ? boolean : agentKeys.get(key);
      if (!type || isBlank(field) || type.accepts(field)) continue;
      const source = sourceOf(skill, field);
      const found = typeof field.typed === 'string' ? quoted(field.typed) : kindOfValue(field.value);
      const replacement =
        type.expected === 'text' && /^[[{].*$/.test(source) ? JSON.stringify(source) : undefined;
      yield {
        messageId: 'wrong',
        values: { key, expected: type.expected, found, quotedForm: replacement },
        span: field.span,
        replacement,
      };
    }
  },
});
