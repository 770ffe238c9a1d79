import { labelOf, TARGETS, type Target } from '../../model/agents.ts';
import { skillFile, withFields } from '../example.ts';
import { defineRule } from '../rule.ts';

export const skillNotInFolder = defineRule({
  id: 'skill-not-in-folder',
  summary: 'The skill is a loose Markdown file.',
  reason: 'A few agents load those, but none of the targets does.',
  remedy: 'Move it to <name>/SKILL.md.',
  severity: 'error',
  targets: TARGETS,
  failing: { files: { 'skills/deploy.md': skillFile() } },
  passing: withFields({}),
  messages: {
    loose: ({ target, name }: { target: Target; name: string }) => ({
      message: `${labelOf(target)} reads a skill only from a folder.`,
      hint: `Move it to ${name}/SKILL.md.`,
    }),
  },
  *checkSkill({ oneFile, name }, { targets }) {
    if (!oneFile) return;
    for (const target of new Set(targets)) yield { messageId: 'loose', values: { target, name } };
  },
});
