import { limits } from '../../model/limits.ts';
import { count } from '../../model/messages.ts';
import { skillFile, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

const MiB = 1024 * 1024;

type Most = { most: number };

const bulky = (fault: string) => ({
  message: `${fault}, which is the limit.`,
  hint: 'Keep bulky data outside the skill, or list it under "exclude" in the config.',
});

const dense = (subject: string, most: number, things: string) => ({
  message: `${subject} more than ${count(most)} ${things}, which is the limit.`,
  hint: 'Split it up, or move the bulk into a file that is not Markdown.',
});

const nestedQuotes = (depth: number) =>
  withEntry({
    described: `quotes nested ${depth} deep`,
    content: () => skillFile({}, `${'>'.repeat(depth)} Deep.`),
  });

export const limitExceeded = defineRule({
  id: 'limit-exceeded',
  summary: 'A file, a skill or the library is past one of the size limits.',
  reason: 'The limits are far above any real skill, and keep one file from stalling the check.',
  remedy: 'Split or simplify what the finding names, or list it under "exclude" in the config.',
  severity: 'error',
  failing: nestedQuotes(limits.containerMarkers + 1),
  passing: nestedQuotes(10),
  messages: {
    markdownBytes: ({ most }: Most) => ({
      message: `The file is larger than ${count(most / MiB)} MiB, the limit for Markdown.`,
      hint: 'Split it into smaller files.',
    }),
    frontmatterBytes: ({ most }: Most) => dense('The frontmatter is', most / 1024, 'KiB'),
    containerMarkers: ({ most }: Most) => dense('A line opens', most, 'quotes and lists'),
    inlineDelimiters: ({ most }: Most) => dense('A block holds', most, 'of the characters * _ ~ ['),
    treeDepth: ({ most }: Most) => dense('The Markdown nests', most, 'levels deep'),
    treeNodes: ({ most }: Most) => dense('The file has', most, 'Markdown elements'),
    listItems: ({ most }: Most) => dense('A list has', most, 'items'),
    tableCells: ({ most }: Most) => dense('The tables have', most, 'cells'),
    'too-deep': ({ most }: Most) => ({
      message: `Folders nest more than ${count(most)} deep here, which is the limit.`,
      hint: 'Move these files nearer the top.',
    }),
    'too-many-links': ({ most }: Most) => ({
      message: `Symbolic links add more than ${count(most)} files to the library, which is the limit.`,
      hint: 'Remove the links to large folders.',
    }),
    skillFiles: ({ most }: Most) => bulky(`The skill has more than ${count(most)} files`),
    fileBytes: ({ most }: Most) => bulky(`The file is larger than ${count(most / MiB)} MiB`),
    skillBytes: ({ most }: Most) => bulky(`The skill is larger than ${count(most / MiB)} MiB`),
  },
  checkFact(fact) {
    if (fact.kind === 'over-limit') return { messageId: fact.limit, values: { most: limits[fact.limit] } };
    if (fact.kind !== 'skipped') return undefined;
    if (fact.reason === 'too-deep') return { messageId: fact.reason, values: { most: limits.folderDepth } };
    return (
      fact.reason === 'too-many-links' && { messageId: fact.reason, values: { most: limits.linkedFiles } }
    );
  },
  *checkFile({ document: { problem } }) {
    if (problem?.kind !== 'limit-exceeded') return;
    const { limit } = problem;
    yield {
      messageId: limit,
      values: { most: limits[limit] },
      span: { start: problem.offset, end: problem.offset },
    };
  },
});
