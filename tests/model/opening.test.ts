import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { opening } from '../../src/model/opening.ts';

test.each([
  ['Short enough.', 'Short enough.'],
  ['Deploys the whole app. Use when shipping a release.', 'Deploys the whole app.'],
  ['Ships. Then it checks, thoroughly, everything else', 'Ships. Then it checks…'],
  ['Runs many tools, e.g. Git and everything else too', 'Runs many tools, e.g. Git and…'],
  ['审'.repeat(40), `${'审'.repeat(31)}…`],
])('the opening of %j', (text, expected) => {
  expect(opening(text, 32)).toBe(expected);
});

test('an opening never ends within a word', async () => {
  const words = fc.array(fc.stringMatching(/^[a-zA-Z]{1,12}$/), { minLength: 1, size: 'medium' });
  await fc.assert(
    fc.property(words, fc.integer({ min: 20, max: 200 }), (all, length) => {
      const text = opening(all.join(' '), length);
      const kept = text.replace('…', '').split(' ');
      expect(kept).toEqual(all.slice(0, kept.length));
      expect(text.length).toBeLessThanOrEqual(length);
    }),
  );
});
