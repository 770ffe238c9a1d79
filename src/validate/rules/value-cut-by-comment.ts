import { withFields } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const PROSE_KEYS = ['description', 'when_to_use', 'compatibility', 'argument-hint'];

export const valueCutByComment = defineRule({
  id: 'value-cut-by-comment',
  summary: 'YAML drops the end of an unquoted value as a comment.',
  reason: 'In an unquoted value " #" starts a comment, so the agent never sees the rest.',
  remedy: 'Put the value in quotes, or move the comment to its own line.',
  severity: 'warning',
  fixable: true,
  failing: withFields({ description: 'Post to #releases daily' }),
  passing: withFields({ description: '"Post to #releases daily"' }),
  messages: {
    cut: ({ key, cut }: Record<'key' | 'cut', string>) =>
      `YAML cuts "${key}" at " #", so ${quoted(cut)} is lost.`,
  },
  *checkSkill(skill) {
    const { text } = skill.entry.document;
    for (const key of PROSE_KEYS) {
      const field = fieldOf(skill, key);
      const cut = field?.cutComment?.trim();
      if (!field || !cut || /^#\s*skillsite-disable/.test(cut)) continue;
      const span = { start: field.span.start, end: text.indexOf(cut, field.span.end) + cut.length };
      const whole = text.slice(span.start, span.end);
      // With a space after it, the mark may well start a real comment.
      const surelyText = /^#\S/.test(cut) && !whole.includes('\n');
      yield {
        messageId: 'cut',
        values: { key, cut },
        span,
        replacement: surelyText ? JSON.stringify(whole) : undefined,
      };
    }
  },
});
