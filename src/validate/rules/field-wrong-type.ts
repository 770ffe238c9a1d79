import { truncate } from '../../model/text.ts';
import { withFields } from '../example.ts';
import { fieldOf, isBlank, isMap, isTextOrTextList, kindOfValue, sourceOf, SPEC_KEYS } from '../fields.ts';
import { defineRule } from '../rule.ts';

const TEXT_KEYS = ['name', 'description', 'license', 'compatibility'];

export const fieldWrongType = defineRule({
  id: 'field-wrong-type',
  summary: "One of the spec's keys has a value of the wrong type.",
  reason: 'YAML reads 12306 as a number and [a, b] as a list, and an agent that expects text rejects both.',
  remedy: 'Put the value in quotes.',
  severity: 'error',
  fixable: true,
  failing: withFields({ description: '[deploy, release]' }),
  passing: withFields({ description: '"[deploy, release]"' }),
  messages: {
    text: ({ key, found, quotedForm }: { key: string; found: string; quotedForm?: string }) => ({
      message: `"${key}" must be text, but YAML reads it as ${found}.`,
      hint: quotedForm
        ? `Put it in quotes: ${key}: ${truncate(quotedForm, 120)}`
        : `Write it as one quoted line, or start it with "${key}: >".`,
    }),
    map: ({ key, found }: Record<'key' | 'found', string>) => ({
      message: `"${key}" must be a map, but YAML reads it as ${found}.`,
      hint: 'Write indented "key: value" lines under it.',
    }),
    tools: {
      message: '"allowed-tools" must be tool names, as text or a list of text.',
      hint: 'Write it as: allowed-tools: Read Bash(git status)',
    },
  },
  *checkSkill(skill) {
    for (const key of SPEC_KEYS) {
      const field = fieldOf(skill, key);
      if (!field || isBlank(field)) continue;
      const { value, span } = field;
      const found = kindOfValue(value);
      if (TEXT_KEYS.includes(key) && typeof value !== 'string') {
        const source = sourceOf(skill, field);
        const onOneLine = !skill.entry.document.text
          .slice(field.key.start, span.end)
          .trimEnd()
          .includes('\n');
        const replacement = onOneLine ? JSON.stringify(source) : undefined;
        yield { messageId: 'text', values: { key, found, quotedForm: replacement }, span, replacement };
      } else if (key === 'metadata' && !isMap(value)) {
        yield { messageId: 'map', values: { key, found }, span };
      } else if (key === 'allowed-tools' && !isTextOrTextList(value)) {
        yield { messageId: 'tools', span };
      }
    }
  },
});
