import { expect, test } from 'vitest';
import { CONCEPTS } from '../../src/search/concepts/concept-list.ts';
import { conceptsIn } from '../../src/search/concepts/find-concepts.ts';
import { NEEDS } from '../../src/search/concepts/needs/need-list.ts';
import { searchConceptsIn } from '../../src/search/concepts/search-concepts.ts';

const namesIn = (text) => [...conceptsIn(text).keys()].map(({ name }) => name).sort();

test.each([
  ['a tool names its subjects, and a part its parent', 'Runs pytest.', ['Python', 'Testing', 'Unit tests']],
  ['a plural', 'Lists vulnerabilities', ['Security', 'Vulnerabilities']],
  ['a name with symbols', 'For C#', ['.NET']],
  ['a phrase in a skill name', 'model-context-protocol', ['MCP']],
  ['Chinese', '管理数据库连接', ['Databases']],
  ['a word that only shares a stem', 'Contains a market and gives access', []],
  ['a symptom, which only a request may use', 'It is slow and ugly', []],
])('concepts are found in a text: %s', (_, text, names) => {
  expect(namesIn(text)).toEqual(names);
});

test('each concept has its own name, and every phrase finds it', () => {
  expect(new Set(CONCEPTS.map(({ name }) => name)).size).toBe(CONCEPTS.length);
  for (const { name, is, has } of CONCEPTS) {
    for (const phrase of [...is, ...has]) expect(namesIn(phrase), phrase).toContain(name);
  }
});

test('search finds each need by every phrase, and topics find none', () => {
  for (const need of NEEDS) {
    for (const phrase of [...need.is, ...need.has]) {
      expect(searchConceptsIn(phrase).has(need), phrase).toBe(true);
      expect(conceptsIn(phrase).has(need), phrase).toBe(false);
    }
  }
});
