import { z } from 'zod';
import { slugify } from './text.ts';

const text = z.string().trim().min(1);
const slug = z
  .string()
  .min(1)
  .max(60)
  .refine((typed) => slugify(typed) === typed, 'expected the slug of a topic, such as "code-review"');

const topic = z.strictObject({
  title: text.optional().describe('Shown in place of its name.'),
  description: text.optional().describe('What the topic covers.'),
  merge: z.array(slug).optional().describe('The slugs of other topics, whose skills move to this one.'),
  hide: z.boolean().optional().describe('Leave the topic out.'),
  include: z.array(text).optional().describe('Globs of skill names or paths to add.'),
  tags: z.array(text).optional().describe('Skills with any of these tags are added too.'),
  exclude: z.array(text).optional().describe('Globs of skill names or paths to leave out.'),
});

export const topicsSchema = z
  .union(
    [z.literal(false), z.record(slug, topic)],
    'expected false, or an object such as { "testing": { "title": "Tests" } }',
  )
  .optional()
  .describe('Renames, merges, hides or defines topics, by slug. false turns off the derived ones.');
