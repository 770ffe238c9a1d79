import { CONFIG_FILE } from '../../model/config.ts';
import { skillFile, withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';

const restart = skillFile({ name: 'restart' });

export const folderWithoutSkill = defineRule({
  id: 'folder-without-skill',
  summary: 'A folder beside the skills holds no skill.',
  reason: 'Most often its SKILL.md has another name, so no agent loads it.',
  remedy: 'Add a SKILL.md, or list the folder under "exclude" in the config.',
  severity: 'warning',
  failing: withFiles({ 'skills/restart/SKILLS.md': restart }),
  passing: withFiles({ 'skills/restart/SKILL.md': restart }),
  messages: {
    folder: ({ folder }: { folder: string }) => ({
      message: `The folder ${folder} holds no skill.`,
      hint: `Add ${folder}/SKILL.md, or list the folder under "exclude" in ${CONFIG_FILE}.`,
    }),
    root: ({ root }: { root: string }) => ({
      message: `"roots" lists ${root}, which holds no skill.`,
      hint: 'Check its spelling, or take it off the list.',
    }),
  },
  checkFact(fact) {
    if (fact.kind === 'empty-root') return { messageId: 'root', values: { root: fact.root } };
    return fact.kind === 'empty-folder' && { messageId: 'folder', values: { folder: fact.folder } };
  },
});
