import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadOne } from './load.ts';

const withBody = (body, config) => loadOne(`---\nname: a\n---\n\n${body}\n`, config);
const kindsOf = async (body, config) => (await withBody(body, config)).sections.map(({ kind }) => kind);

test.each([
  ['## When To Use This Skill', 'When to use'],
  ['## When to use?', 'When to use'],
  ['## ℹ️ When to use', 'When to use'],
  ['## When\u00a0to  use', 'When to use'],
  ['## Done:', 'Done'],
  ['## Done when', 'Done'],
  ['## 2. Owns', 'Owns'],
  ['## II. Owns', 'Owns'],
  ['## 1️⃣ Owns ##', 'Owns'],
  ['## **Guardrails**', 'Guardrails'],
  ['## 🚧 Guardrails ⚠️', 'Guardrails'],
  ['## :warning: Guardrails', 'Guardrails'],
  ['## <a id="rules"></a> `Guardrails` (always)', 'Guardrails'],
  ['Guardrails\n---', 'Guardrails'],
  ['<HARD-GATE>\n## Guardrails\n</HARD-GATE>', 'Guardrails'],
  ['## Preflight — read first', 'Preflight'],
  ['## Workflow', 'Procedure'],
  ['## Step 1: Look', 'Procedure'],
  ['## Part 2 - Leap', 'Procedure'],
  ['## Do not use this skill when', undefined],
  ['## When not to use', undefined],
  ['## When NOT to Use This Skill', undefined],
  ['## Done deals', undefined],
])('%j is %s', async (heading, kind) => {
  expect(await kindsOf(`# Title\n\n${heading}`)).toEqual([kind]);
});

test.each([
  '```md\n## Guardrails\n```',
  '~~~~\n```\n## Guardrails\n~~~~',
  '    ## Guardrails',
  '> ## Guardrails',
  '- ## Guardrails',
  '<!--\n## Guardrails\n-->',
  '<example>\n```\n## Guardrails\n```\n</example>',
  '### Guardrails',
  '# Guardrails',
])('%j is no section', async (body) => {
  expect(await kindsOf(body)).toEqual([]);
});

test('first-level headings are sections where there is no title', async () => {
  expect(await kindsOf('# When to use\n\n# Owns')).toEqual(['When to use', 'Owns']);
  expect(await kindsOf('# Preflight\n\n## Owns')).toEqual(['Owns']);
});

test('the config adds sections and aliases', async () => {
  const skeleton = { sections: ['Risks', 'Done'], aliases: { done: ['完成'], Risks: ['What can go wrong'] } };
  expect(await kindsOf('## 完成:\n\n## 3. What can go wrong?', { skeleton })).toEqual(['Done', 'Risks']);
});

test('anchors are as on GitHub, or as given', async () => {
  const { entry } = await withBody(
    '## Title {#My_id}\n\n## A & `b`\n\n## A & b\n\n## 中文\n\n<a name="old"></a>',
  );
  expect(entry.document.headings[0].text).toBe('Title');
  expect([...entry.document.anchors]).toEqual(['My_id', 'a--b', 'a--b-1', '中文', 'old']);
});

test.each(['Not this skill: tests.', '**Not this skill:** tests.', '_Not this skill_ —\n\n- tests\n- docs'])(
  '%j is the boundary',
  async (paragraph) => {
    const { boundary, entry } = await withBody(`## When to use\n\nOften.\n\n${paragraph}\n\nAfter.`);
    expect(entry.document.text.slice(boundary.start, boundary.end)).toBe(paragraph);
  },
);

test('sections are found whatever lies between them, and cover the rest of the file', async () => {
  const heading = fc.record({
    kind: fc.constantFrom('When to use', 'Owns', 'Procedure', 'Guardrails', 'Done'),
    form: fc.constantFrom('## %', '## 4) %:', '##   **%** ', '## 🎯 %', '%\n-----', '## % — notes {#x}'),
  });
  const filler = fc.constantFrom(
    '',
    '😀 é 中',
    '```\n## Done\n```',
    '> ## Owns',
    '- a\n\n  ## Owns',
    '<T>',
    '### Done',
    '\0',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(heading, filler), { minLength: 1 }), async (parts) => {
      const texts = parts.map(([{ kind, form }, rest]) => `${form.replace('%', kind)}\n\n${rest}\n\n`);
      const { sections, entry } = await loadOne(
        `---\nname: a\ndescription: 😀\n---\n# 😀\n\n${texts.join('')}`,
      );
      expect(sections.map(({ kind }) => kind)).toEqual(parts.map(([{ kind }]) => kind));
      expect(sections.map(({ start, end }) => entry.document.text.slice(start, end))).toEqual(texts);
    }),
  );
});
