import { expect, test } from 'vitest';
import { ContentCache } from '../../src/cache/content-cache.ts';
import { ready, recipe } from '../../src/publish/recipe.ts';

let runs = 0;
const echo = recipe('echo', (input) => (runs++, input));
const other = recipe('other', (input) => input);

test('the hash follows the name and every input, at any depth, and costs no run', async () => {
  const nested = (text) => echo({ list: [other({ text: ready(text) })] });
  const all = [echo('a'), other('a'), echo(['a']), echo(ready('a')), nested('a'), nested('b')];
  const before = runs;
  expect(new Set(await Promise.all(all.map((each) => each.hash()))).size).toBe(all.length);
  expect(await nested('a').hash()).toBe(await all[4].hash());
  expect(runs).toBe(before);
  expect(await nested('a').value(new ContentCache())).toEqual({ list: [{ text: 'a' }] });
});

test.for([[new Map()], [new Set()], [() => 1]])(
  '%o is refused, since the hash cannot see into it',
  async ([value]) => {
    await expect(echo({ value }).value(new ContentCache())).rejects.toThrow('plain data');
  },
);
