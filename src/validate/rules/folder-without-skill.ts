import { skillFile, withFiles } from '../example.ts';
import type { Rule } from '../rule.ts';

const restart = skillFile({ name: 'restart' });

export const folderWithoutSkill: Rule = {
  id: 'folder-without-skill',
  summary: 'A folder beside the skills holds no skill.',
  reason: 'Most often its SKILL.md has another name, so no harness loads it.',
  remedy: 'Add a SKILL.md, or list the folder under "exclude" in the config.',
  severity: 'warning',
  failing: withFiles({ 'skills/restart/SKILLS.md': restart }),
  passing: withFiles({ 'skills/restart/SKILL.md': restart }),
};
