import { CONFIG_FILE } from '../../model/config.ts';
import { count } from '../../model/messages.ts';
import { skillFile, withConfig, withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';

const stray = { '.claude/skills/restart/SKILL.md': skillFile({ name: 'restart' }) };

export const skillOutsideRoots = defineRule({
  id: 'skill-outside-roots',
  summary: 'Skills lie outside the folders that are searched.',
  reason: 'They are neither checked nor published.',
  remedy: 'List every folder of skills under "roots" in the config, or the unwanted ones under "exclude".',
  severity: 'warning',
  failing: withFiles(stray),
  passing: withConfig({ roots: ['skills', '.claude/skills'] }, stray),
  messages: {
    // Files are counted, since some may turn out to be copies of one skill.
    outside: ({ skills, several, roots }: { skills: number; several: boolean; roots: string[] }) => ({
      message: `${count(skills, 'SKILL.md file')} ${several ? 'lie' : 'lies'} outside ${roots.join(', ')} and will not be read.`,
      hint: `List every folder of skills under "roots" in ${CONFIG_FILE}, or the unwanted ones under "exclude".`,
    }),
  },
  checkFact(fact) {
    if (fact.kind !== 'outside-roots') return undefined;
    return {
      messageId: 'outside',
      values: { skills: fact.count, several: fact.count > 1, roots: fact.roots },
    };
  },
});
