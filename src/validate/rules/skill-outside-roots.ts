import { skillFile, withConfig, withFiles } from '../example.ts';
import type { Rule } from '../rule.ts';

const stray = { '.claude/skills/restart/SKILL.md': skillFile({ name: 'restart' }) };

export const skillOutsideRoots: Rule = {
  id: 'skill-outside-roots',
  summary: 'Skills lie outside the folders that are searched.',
  reason: 'They are neither checked nor published.',
  remedy: 'List every folder of skills under "roots" in the config, or the unwanted ones under "exclude".',
  severity: 'warning',
  failing: withFiles(stray),
  passing: withConfig({ roots: ['skills', '.claude/skills'] }, stray),
};
