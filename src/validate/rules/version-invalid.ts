import valid from 'semver/functions/valid.js';
import { withFields } from '../example.ts';
import { factOf, isBlank, sourceOf } from '../fields.ts';
import { defineRule, HOUSE_WARNING } from '../rule.ts';
import { quoted } from '../wording.ts';

export const versionInvalid = defineRule({
  id: 'version-invalid',
  summary: 'The version is not a semantic version.',
  reason: 'Readers and tools compare versions to learn what changed, and how much.',
  remedy: 'Write three numbers, such as 1.0.0.',
  severity: HOUSE_WARNING,
  failing: withFields({ version: '1.10' }),
  passing: withFields({ version: '1.10.0' }),
  messages: {
    invalid: ({ version }: { version: string }) => ({
      message: `The version ${quoted(version)} is not a semantic version.`,
      hint: /^\d+\.\d+$/.test(version) ? `Write three numbers, such as ${version}.0.` : undefined,
    }),
  },
  *checkSkill(skill) {
    const field = factOf(skill, 'version');
    if (!field || isBlank(field) || (typeof field.typed === 'string' && valid(field.typed))) return;
    const source = sourceOf(skill, field).replace(/^["']|["']$/g, '');
    yield { messageId: 'invalid', values: { version: source }, span: field.span };
  },
});
