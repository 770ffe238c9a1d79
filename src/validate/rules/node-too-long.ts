import { count } from '../../model/messages.ts';
import { codePointLength } from '../../model/text.ts';
import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';

const LONGEST = 12_000;

const withNodeOf = (length: number) =>
  withBody('On failure, see [[rollback]].', {
    'skills/deploy/nodes/rollback.md': {
      described: `${count(length)} characters`,
      content: () => 'x'.repeat(length),
    },
  });

export const nodeTooLong = defineRule({
  id: 'node-too-long',
  summary: 'A node, a file that wikilinks lead to, is over 12,000 characters.',
  reason: 'Agents that follow wikilinks load about that much of a node.',
  remedy: 'Split it into smaller nodes that link to each other.',
  severity: 'warning',
  failing: withNodeOf(LONGEST + 1),
  passing: withNodeOf(LONGEST),
  messages: {
    long: ({ length, most }: Record<'length' | 'most', number>) =>
      `The node has ${count(length)} characters; keep it to ${count(most)}.`,
  },
  *checkSkill(skill, { library }) {
    const own = library.config.thresholds?.nodeLength;
    const most = own ?? LONGEST;
    const wikilinks = skill.files.flatMap(({ links }) => links.filter(({ kind }) => kind === 'wikilink'));
    const nodes = new Set(wikilinks.map(({ target }) => target.kind === 'file' && target.file));
    for (const file of skill.files) {
      if (file === skill.entry || !(nodes.has(file) || (nodes.size > 0 && file.path.startsWith('nodes/'))))
        continue;
      const length = codePointLength(file.document?.text ?? '');
      if (length > most)
        yield { messageId: 'long', values: { length, most }, file, severity: own ? 'error' : undefined };
    }
  },
});
