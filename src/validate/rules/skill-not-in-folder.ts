import { skillFile, withFields } from '../example.ts';
import type { Rule } from '../rule.ts';
import { CONSUMERS, TARGETS } from '../targets.ts';

export const skillNotInFolder: Rule = {
  id: 'skill-not-in-folder',
  summary: 'The skill is a loose Markdown file.',
  reason: 'A few harnesses load those, but none of the targets does.',
  remedy: 'Move it to <name>/SKILL.md.',
  severity: 'error',
  targets: TARGETS,
  failing: { files: { 'skills/deploy.md': skillFile() } },
  passing: withFields({}),
  *checkSkill({ oneFile, name }, { target = 'agentskills' }) {
    if (!oneFile) return;
    yield {
      message: `${CONSUMERS[target]} reads a skill only from a folder.`,
      hint: `Move it to ${name}/SKILL.md.`,
    };
  },
};
