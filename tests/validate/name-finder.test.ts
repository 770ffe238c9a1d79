import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { closest } from '../../src/model/text.ts';
import { nameFinder } from '../../src/validate/name-finder.ts';

const endings = await fc.sample(fc.stringMatching(/^[a-z]{8,14}$/), { numRuns: 3000, seed: 1 });
const names = endings.map((ending) => `azure-${ending}`);

test('among thousands of alike names, it finds a misspelt one whenever comparing them all does', async () => {
  const find = nameFinder(names, (name) => name);
  const edit = fc.tuple(fc.nat(13), fc.nat(1), fc.constantFrom('', 'x'));
  await fc.assert(
    fc.asyncProperty(fc.nat(names.length - 1), fc.array(edit, { maxLength: 3 }), async (index, edits) => {
      const typed = edits.reduce(
        (word, [at, cut, put]) => word.slice(0, at) + put + word.slice(at + cut),
        names[index],
      );
      expect(find(typed) === undefined).toBe(closest(typed, names) === undefined);
      if (edits.length === 0) expect(find(typed)).toBe(typed);
    }),
  );
});
