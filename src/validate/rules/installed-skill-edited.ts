import { sha256 } from '../../model/hashes.ts';
import { someOf } from '../../model/text.ts';
import { skillFile } from '../example.ts';
import { defineRule } from '../rule.ts';

const withBody = (body: string) => ({
  installed: true,
  files: {
    '.agents/skills/deploy/SKILL.md': skillFile({}, body),
    'skills-lock.json': {
      described: 'the hash of the skill as it was installed',
      content: () =>
        JSON.stringify({
          skills: { deploy: { source: 'acme/skills', computedHash: sha256(`SKILL.md${skillFile()}`) } },
        }),
    },
  },
});

export const installedSkillEdited = defineRule({
  id: 'installed-skill-edited',
  summary: 'Under --installed, a skill is no longer what its installer put there.',
  reason: 'The edit reaches nobody else, and the next update stops at it or overwrites it.',
  remedy: 'Make the change in the library that the skill comes from, and install it again.',
  severity: 'warning',
  failing: withBody('My own step.'),
  passing: withBody(''),
  messages: {
    edited: ({ from, files }: { from: string; files: string[] }) =>
      `The skill was edited since skillsite installed it from ${from}: ${someOf(files)}.`,
    // That client's hash also covers a metadata.json that it does not copy.
    unlike: ({ from }: { from: string }) =>
      `The skill was edited since the \`skills\` client installed it from ${from}, unless that client left out one of its files.`,
  },
  checkFact(fact) {
    if (fact.kind !== 'installed-edit') return undefined;
    const { by, from, files } = fact;
    return by === 'skillsite'
      ? { messageId: 'edited', values: { from, files } }
      : { messageId: 'unlike', values: { from } };
  },
});
