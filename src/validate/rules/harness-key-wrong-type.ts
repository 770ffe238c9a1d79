import { truncate } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { isBlank, kindOfValue, sourceOf } from '../fields.ts';
import { boolean, harnessKeys } from '../harness-keys.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const harnessKeyWrongType: Rule = {
  id: 'harness-key-wrong-type',
  summary: "One of a harness's own keys has a value that the harness does not expect.",
  reason: 'The harness ignores or misreads the value, so the skill does not behave as its author meant.',
  remedy: 'Give the key a value of the type that the finding names.',
  severity: 'warning',
  fixable: true,
  failing: withFields({ 'argument-hint': '[service]' }),
  passing: withFields({ 'argument-hint': '"[service]"', 'user-invocable': 'yes' }),
  *checkSkill(skill) {
    const { fields } = skill.entry.document.frontmatter;
    const internal = [...(fields.get('metadata')?.fields ?? [])].filter(([key]) => key === 'internal');
    for (const [key, field] of [...fields, ...internal]) {
      const type = key === 'internal' ? boolean : harnessKeys.get(key);
      if (!type || isBlank(field) || type.accepts(field)) continue;
      const source = sourceOf(skill, field);
      const found = typeof field.typed === 'string' ? quoted(field.typed) : kindOfValue(field.value);
      const replacement =
        type.expected === 'text' && /^[[{].*$/.test(source) ? JSON.stringify(source) : undefined;
      yield {
        message: `"${key}" should be ${type.expected}, but it is ${found}.`,
        hint: replacement
          ? `Put it in quotes: ${key}: ${truncate(replacement, 120)}`
          : `Change it to ${type.expected}.`,
        span: field.span,
        replacement,
      };
    }
  },
};
