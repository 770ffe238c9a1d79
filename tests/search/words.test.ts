import * as fc from 'fast-check';
import { distance } from 'fastest-levenshtein';
import { describe, expect, test } from 'vitest';
import { typosBetween } from '../../src/search/edit-distance.ts';
import { highlight, segmentWords, termsOf, wordsOf } from '../../src/search/words.ts';

const anyText = fc.string({
  unit: fc.oneof(fc.constantFrom('代', '码', 'a', ' ', '-'), fc.string({ unit: 'binary', maxLength: 1 })),
});

describe('terms', () => {
  test.each([
    ['Deploying', 'deploys'],
    ['résumé', 'resume'],
    ['re\u0301sume\u0301', 'résumé'],
    ['ＡＰＩ', 'api'],
    ['optimisation', 'optimize'],
    ['analyse', 'analyze'],
    ['colours', 'color'],
    ['C#', 'csharp'],
    ['.NET', 'dotnet'],
    ['snake_case', 'snake-case'],
    ["the user's page", 'user’s page'],
  ])('%s is indexed as %s is', (left, right) => {
    expect(termsOf(left)).toEqual(termsOf(right));
    expect(termsOf(left)).not.toEqual([]);
  });

  test('C, C# and C++ stay apart', () => {
    expect(wordsOf('C, C# and C++')).toEqual(['c', 'csharp', 'and', 'cpp']);
  });

  test('Chinese gives characters and pairs, apart from the Latin beside it', () => {
    expect(wordsOf('写README文档')).toEqual(['写', 'readme', '文', '文档', '档']);
  });

  test('no word is empty or has a space, which the index joins words with', async () => {
    expect(wordsOf('\u037a \ufdfa ✔\ufe0f').filter((word) => !/^\S+$/.test(word))).toEqual([]);
    await fc.assert(fc.property(anyText, (text) => wordsOf(text).every((word) => /^\S+$/.test(word))));
  });
});

describe('segmentWords', () => {
  test('sets Chinese words apart from each other and from Latin', () => {
    expect(segmentWords('用React管理项目 now')).toBe('用 React 管理 项目 now');
  });

  test('only ever adds spaces', async () => {
    expect(segmentWords('Plain  text,\nas typed.')).toBe('Plain  text,\nas typed.');
    await fc.assert(
      fc.property(anyText, (text) => segmentWords(text).replaceAll(' ', '') === text.replaceAll(' ', '')),
    );
  });
});

describe('highlight', () => {
  const marked = (text, words) => highlight(text, words).flatMap((part) => (part.matched ? part.text : []));

  test('marks whole words, whatever their case', () => {
    expect(marked('Test the latest C# <b>test</b>', ['test', 'csharp'])).toEqual(['Test', 'C#', 'test']);
  });

  test('joins Chinese pairs that overlap', () => {
    expect(marked('中文代码审查专家', ['代码', '码审', '审查'])).toEqual(['代码审查']);
  });

  test('loses no text', async () => {
    await fc.assert(
      fc.property(anyText, anyText, (text, query) => {
        expect(
          highlight(text, wordsOf(query))
            .map((part) => part.text)
            .join(''),
        ).toBe(text);
      }),
    );
  });
});

describe('typosBetween', () => {
  test('counts a swap as one typo', () => {
    expect(typosBetween('gmae', 'game', 2)).toBe(1);
  });

  test("lies between Levenshtein's distance and half of it", async () => {
    const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 });
    await fc.assert(
      fc.property(word, word, (left, right) => {
        const edits = distance(left, right);
        expect(typosBetween(left, right, 2)).toBeLessThanOrEqual(Math.min(3, edits));
        expect(typosBetween(left, right, 2)).toBeGreaterThanOrEqual(Math.ceil(edits / 2));
      }),
    );
  });
});
