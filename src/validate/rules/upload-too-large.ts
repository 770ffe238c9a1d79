import { count } from '../../model/messages.ts';
import { withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';

const MB = 1_000_000;
const LIMIT = 30;

const withDataOf = (megabytes: number) =>
  withFiles({
    'skills/deploy/assets/image.bin': {
      described: `${megabytes} MB`,
      content: () => new Uint8Array(megabytes * MB),
    },
  });

export const uploadTooLarge = defineRule({
  id: 'upload-too-large',
  summary: `The skill's files come to ${LIMIT} MB or more.`,
  reason: 'That is the limit for an upload to claude.ai.',
  remedy: 'Remove the largest files, or have a script fetch them.',
  severity: 'error',
  targets: ['claude-ai'],
  failing: withDataOf(LIMIT),
  passing: withDataOf(1),
  messages: {
    large: ({ megabytes }: { megabytes: number }) =>
      `The skill's files come to ${count(megabytes)} MB; claude.ai takes less than ${LIMIT}.`,
  },
  *checkSkill({ files }) {
    const megabytes = Math.floor(files.reduce((sum, { size }) => sum + size, 0) / MB);
    if (megabytes >= LIMIT) yield { messageId: 'large', values: { megabytes } };
  },
});
