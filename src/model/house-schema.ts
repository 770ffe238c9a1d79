import { z } from 'zod';
import { configPattern } from './config-pattern.ts';
import { TARGETS } from './agents.ts';

/** Matching takes time in proportion to this too. Real patterns compile to a few dozen steps. */
const MOST_STEPS = 2000;

const text = z.string().trim().min(1);
const size = z.int().positive().optional();
const pattern = z
  .string()
  .min(1)
  .max(500)
  .superRefine((source, context) => {
    const message = faultOf(source);
    if (message) context.addIssue({ code: 'custom', message });
  });

function faultOf(source: string): string | undefined {
  try {
    return configPattern(source).programSize() > MOST_STEPS
      ? 'expected a pattern that repeats less'
      : undefined;
  } catch (error) {
    const cause = (error as Error).message.replace(/^error parsing regexp: /, '');
    return `expected a regular expression with no lookaround or backreference (${cause})`;
  }
}

const field = z
  .strictObject({
    required: z.boolean().optional().describe('Every skill must have it.'),
    pattern: pattern.optional().describe('A regular expression that must match some part of the value.'),
    enum: z
      .array(z.union([z.string(), z.number(), z.boolean()]))
      .min(1)
      .optional()
      .describe('The values that it may have.'),
    minLength: size.describe('The fewest characters.'),
    maxLength: size.describe('The most characters.'),
    message: text.optional().describe('Advice to show with a finding.'),
  })
  .refine(
    ({ minLength = 0, maxLength = Infinity }) => minLength <= maxLength,
    'expected "minLength" to be at most "maxLength"',
  );

const forbidden = z
  .strictObject({
    phrase: text.optional().describe('Whole words, in any letter case.'),
    pattern: pattern.optional().describe('A regular expression, in place of a phrase.'),
    message: text.optional().describe('What to write instead.'),
  })
  .refine(({ phrase, pattern }) => !phrase !== !pattern, 'expected either "phrase" or "pattern"');

/** The keys of the config with which a team states its own rules. */
export const houseKeys = {
  fields: z.record(text, field).optional().describe('Frontmatter fields that skills must or may have.'),
  forbid: z.array(forbidden).optional().describe('Phrases that must not appear in a skill.'),
  thresholds: z
    .strictObject({
      bodyLines: size.describe('The most lines in the body of SKILL.md.'),
      bodyTokens: size.describe('The most tokens in the body of SKILL.md.'),
      bodyLinesWithoutReferences: size.describe('The most lines when the skill has no references/ folder.'),
      descriptionLength: size.describe('The most characters in a description.'),
      nodeLength: size.describe('The most characters in a file that wikilinks lead to.'),
      catalogTokens: size.describe('The most tokens in the names and descriptions of all skills.'),
    })
    .optional()
    .describe('The numbers behind the size rules. Going past one that is set here is an error.'),
  readme: z.boolean().optional().describe('Check that README.md lists every skill.'),
  targets: z.array(z.enum(TARGETS)).optional().describe('As --target, for each of these.'),
  strict: z.boolean().optional().describe('As --strict.'),
};
