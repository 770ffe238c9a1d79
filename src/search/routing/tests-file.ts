import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import type { RoutingTest } from './route.ts';

export const TESTS_FILE = 'skillsite.tests.json';

const text = z.string().trim().min(1, 'expected some text');

const version = z.literal(1, {
  error: ({ input }) =>
    typeof input === 'number' && input > 1
      ? `version ${input} is newer than this skillsite reads. Upgrade skillsite.`
      : 'expected "version": 1',
});

const test = z
  .strictObject({
    skill: text.describe('The name of a skill.'),
    should: z.array(text).default([]).describe('Requests for which it must rank first.'),
    shouldNot: z.array(text).default([]).describe('Requests for which it must not rank first.'),
  })
  .refine(({ should, shouldNot }) => should.length + shouldNot.length > 0, {
    error: 'expected a request under "should" or "shouldNot"',
  });

const testsSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Lets an editor check and complete this file.'),
    version,
    tests: z.array(test).default([]).describe('Sample requests, by skill.'),
    none: z.array(text).default([]).describe('Requests that no skill should answer.'),
  })
  .refine(({ tests, none }) => tests.length + none.length > 0, {
    error: 'expected at least one test',
    path: ['tests'],
  });

export function parseRoutingTests(bytes: Uint8Array): RoutingTest[] {
  // The version goes first, so that the keys of a newer format are not reported as typos.
  parseJsonFile(TESTS_FILE, bytes, z.object({ version }));
  const { tests, none } = parseJsonFile(TESTS_FILE, bytes, testsSchema);
  const common = { file: TESTS_FILE, required: true };
  return [
    ...tests.flatMap((test) =>
      (['should', 'shouldNot'] as const).flatMap((expect) =>
        test[expect].map((request) => ({ skills: [test.skill], request, expect, ...common })),
      ),
    ),
    ...none.map((request) => ({ skills: [], request, expect: 'none' as const, ...common })),
  ];
}
