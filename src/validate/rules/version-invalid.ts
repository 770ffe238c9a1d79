import valid from 'semver/functions/valid.js';
import { withFields } from '../example.ts';
import { factOf, isBlank, sourceOf } from '../fields.ts';
import { HOUSE_WARNING, type Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const versionInvalid: Rule = {
  id: 'version-invalid',
  summary: 'The version is not a semantic version.',
  reason: 'Readers and tools compare versions to learn what changed, and how much.',
  remedy: 'Write three numbers, such as 1.0.0.',
  severity: HOUSE_WARNING,
  failing: withFields({ version: '1.10' }),
  passing: withFields({ version: '1.10.0' }),
  *checkSkill(skill) {
    const field = factOf(skill, 'version');
    if (!field || isBlank(field) || (typeof field.typed === 'string' && valid(field.typed))) return;
    const source = sourceOf(skill, field).replace(/^["']|["']$/g, '');
    const hint = /^\d+\.\d+$/.test(source) ? `Write three numbers, such as ${source}.0.` : undefined;
    yield { message: `The version ${quoted(source)} is not a semantic version.`, hint, span: field.span };
  },
};
