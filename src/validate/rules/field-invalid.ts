import { configPattern } from '../../model/config-pattern.ts';
import { count } from '../../model/messages.ts';
import { closest, codePointLength } from '../../model/text.ts';
import { configFile, withFields } from '../example.ts';
import { isBlank } from '../fields.ts';
import { houseFieldOf, type FieldRule } from '../house-fields.ts';
import { defineRule } from '../rule.ts';
import { quoted, quotedList } from '../wording.ts';

type About = { key: string; advice?: string };

const config = configFile({ fields: { tier: { enum: ['core', 'extra'] } } });
const saying = (message: string, { advice }: About) => ({ message, hint: advice });

export const fieldInvalid = defineRule({
  id: 'field-invalid',
  summary: 'A field breaks the pattern, list of values or length that "fields" in the config gives it.',
  reason: 'The library holds its own skills to that form. Each item of a list is checked.',
  remedy: 'Change the value to fit "fields" in the config.',
  severity: 'error',
  ownSkillsOnly: true,
  failing: withFields({ tier: 'gold' }, config),
  passing: withFields({ tier: 'core' }, config),
  messages: {
    'not-text': (values: About) => saying(`${quoted(values.key)} should be text, or a list of text.`, values),
    unlisted: (values: About & { value: string; allowed: string[] }) =>
      saying(
        `${quoted(values.key)} is ${quoted(values.value)}, but this library allows only ${quotedList(values.allowed, 12)}.`,
        values,
      ),
    unmatched: (values: About & { pattern: string }) =>
      saying(`${quoted(values.key)} does not match the pattern ${quoted(values.pattern)}.`, values),
    length: (values: About & { length: number; bound: 'least' | 'most'; limit: number }) =>
      saying(
        `${quoted(values.key)} has ${count(values.length, 'character')}; this library asks for at ${values.bound} ${count(values.limit)}.`,
        values,
      ),
  },
  *checkSkill(skill, { library }) {
    for (const [key, rule] of Object.entries(library.config.fields ?? {})) {
      const field = houseFieldOf(skill, key);
      if (!field || isBlank(field)) continue;
      for (const item of [field.typed].flat()) {
        for (const fault of faultsOf(item, rule, { key, advice: rule.message }))
          yield { ...fault, span: field.span };
      }
    }
  },
});

function* faultsOf(typed: unknown, { pattern, enum: values, minLength, maxLength }: FieldRule, about: About) {
  if (typeof typed !== 'string') {
    if (pattern || values || minLength || maxLength) yield { messageId: 'not-text', values: about } as const;
    return;
  }
  const value = typed.trim();
  const length = codePointLength(value);
  const allowed = values?.map(String);
  if (allowed && !allowed.includes(value)) {
    yield {
      messageId: 'unlisted',
      values: { ...about, value, allowed },
      suggestion: closest(value, allowed),
    } as const;
  }
  if (pattern && !configPattern(pattern).test(value)) {
    yield { messageId: 'unmatched', values: { ...about, pattern } } as const;
  }
  if (minLength && length < minLength) {
    yield { messageId: 'length', values: { ...about, length, bound: 'least', limit: minLength } } as const;
  }
  if (maxLength && length > maxLength) {
    yield { messageId: 'length', values: { ...about, length, bound: 'most', limit: maxLength } } as const;
  }
}
