import { someOf } from '../../model/text.ts';
import { skillFile } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withCopy = (body: string) => ({
  installed: true,
  files: {
    '.claude/skills/deploy/SKILL.md': skillFile(),
    '.agents/skills/deploy/SKILL.md': skillFile({}, body),
  },
});

export const installedCopiesDiffer = defineRule({
  id: 'installed-copies-differ',
  summary: 'Under --installed, two skills of one name differ.',
  reason: 'One hides the other, or two agents follow different instructions under one name.',
  remedy:
    'Keep one and link the other to it, or rename one. `skillsite list --installed` shows which agent loads which.',
  severity: 'warning',
  failing: withCopy('A newer way.'),
  passing: withCopy(''),
  messages: {
    differ: ({ name, copies, files }: { name: string } & Record<'copies' | 'files', string[]>) =>
      `The copies of ${quoted(name)} at ${copies.join(' and ')} differ in ${someOf(files)}.`,
  },
  checkFact: (fact) =>
    fact.kind === 'copies-differ' && {
      messageId: 'differ',
      values: { name: fact.name, copies: fact.copies, files: fact.files },
      concerns: fact.copies.slice(0, 1),
    },
});
