import { skillFile, withFiles } from '../example.ts';
import type { Rule } from '../rule.ts';

export const nameDuplicate: Rule = {
  id: 'name-duplicate',
  summary: 'Two skills in one layer have the same name.',
  reason: 'A harness loads only one of them, and harnesses differ on which.',
  remedy: 'Rename or remove one. To let one override the other, list their folders under "roots".',
  severity: 'error',
  failing: withFiles({ 'skills/ops/deploy/SKILL.md': skillFile({}, 'Another way.') }),
  passing: withFiles({ 'skills/ops/restart/SKILL.md': skillFile({ name: 'restart' }) }),
};
