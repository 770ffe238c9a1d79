import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { passageIn } from '../../src/search/passages.ts';

const TEXT = 'The org has repos. Restarting all drainConnections. All repos, in the org, inherit it.';
const marks = (query) =>
  passageIn(TEXT, query)?.excerpt.flatMap(({ text, matched }) => (matched ? [text] : []));

test('a phrase is found whatever its case and punctuation, though its words come earlier', () => {
  expect(passageIn(TEXT, 'all repos in the org')).toMatchObject({
    isExact: true,
    start: TEXT.indexOf('All'),
  });
});

test.each([
  ['another form', 'restarts', ['Restarting']],
  ['a begun word', 'inher', ['inherit']],
  ['a part of an identifier', 'connections', ['drainConnections']],
  ['no word that is only begun in the text', 'orgzzz', undefined],
  ['nothing where one word is missing', 'inherit zebra', undefined],
  ['nothing loose for a query in quotes', '"inherit repos"', undefined],
])('a passage marks %s', (_, query, words) => {
  expect(marks(query)).toEqual(words);
});

test('only a phrase without spaces may start or end within a word', () => {
  expect(passageIn('检查 数据库 连接 池', '"据库连"')?.isExact).toBe(true);
  expect(passageIn('database pool', '"base pool"')).toBeUndefined();
});

test('any words copied from a text are an exact hit in it', async () => {
  const words = fc.array(fc.stringMatching(/^[a-zA-Z0-9]{1,8}[,.]?$/), { minLength: 1 });
  await fc.assert(
    fc.property(words, words, words, (before, copied, after) => {
      expect(passageIn([...before, ...copied, ...after].join(' '), copied.join(' ')).isExact).toBe(true);
    }),
  );
});
