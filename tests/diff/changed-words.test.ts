import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedWords, passageText } from '../../src/diff/changed-words.ts';

const shown = (before, after) =>
  changedWords(before, after).map((passage) => `${passage.line} ${passageText(passage)}`);

test.for([
  ['a\nb c\nd', 'a\nb e\nd\nf', ['2 b [-c-] {+e+}', '4 {+f+}']],
  ['1 2 3 4 5 6 7 old', '1 2 3 4 5 6 7 new', ['1 … 3 4 5 6 7 [-old-] {+new+}']],
  ['Pin **all** the\nactions.', 'Pin all\n  the actions.', []],
  ['Read `**/*.env`.', 'Read `*.env`.', ['1 Read [-`**/*.env`.-] {+`*.env`.+}']],
  ['a the b of c and d', 'e the f of g and h', ['1 [-a the b of c and d-] {+e the f of g and h+}']],
  [
    '部署后，等待10分钟，再检查。',
    '部署后，等待30分钟，再检查。',
    ['1 部署后， [-等待10分钟，-] {+等待30分钟，+} 再检查。'],
  ],
  ['先构建，再部署。然后检查。', '先构建，\n再部署。然后检查。', []],
])('%j becomes %j', ([before, after, expected]) => {
  expect(shown(before, after)).toEqual(expected);
});

test('a long change says how much is left out', () => {
  expect(shown('', 'word '.repeat(5000))).toEqual([
    expect.stringMatching(/^1 \{\+[a-z ]{1,400} … \(24\d{3} more characters\)\+\}$/),
  ]);
});

test('every word that came or went is shown as that', async () => {
  const text = fc
    .array(fc.constantFrom(...'abcdefg', '\n'), { maxLength: 40 })
    .map((words) => words.join(' '));
  const property = fc.property(text, text, (before, after) => {
    const words = changedWords(before, after).flatMap((passage) => passage.words);
    const told = (wanted) => words.flatMap(({ text, status }) => (status === wanted ? text : [])).join('');
    for (const word of 'abcdefg') {
      const count = (inText) => inText.split(word).length;
      expect(count(told('added')) - count(told('removed'))).toBe(count(after) - count(before));
    }
  });
  await fc.assert(property);
});
