import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { competitionsIn } from '../../src/search/routing/competing.ts';
import { pluginEvals, skillEvals } from '../../src/search/routing/evals.ts';
import { testsInEvals } from '../../src/search/routing/library-tests.ts';
import { runRoutingTests } from '../../src/search/routing/route.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import { loadSkills } from './library.ts';

const described = (descriptions) =>
  Object.assign(
    {},
    ...Object.entries(descriptions).map(([name, text]) => skill(name, { description: JSON.stringify(text) })),
  );
const route = (skills, ...tests) =>
  runRoutingTests(
    skills,
    tests.map(([name, request, expect = 'should']) => ({ skills: name ? [name] : [], request, expect })),
  );

describe('a quoted trigger', () => {
  const DETAILS = 'Our garden has beds, paths, hedges and a pond. ';
  const layout = 'Plans the beds, paths, hedges and pond of a garden.';
  const winner = async (description, request, others = {}) =>
    (
      await route(await loadSkills(described({ probe: description, layout, ...others })), ['probe', request])
    )[0].winner;

  test.each([
    ["Use when the user says 'soil check' or 'why is it wet'.", 'Please do Soil Checks.'],
    ['Triggers on “why is it wet?”, “mud”.', 'So why is it wet'],
    ["Also use when the user mentions 'mud,' 'it's too wet.' For maps, see layout.", "It's too wet."],
    ['Use when asked to "drain [place] before winter".', 'Drain the low end before winter.'],
    ['Use when the user types "tilth".', 'I wonder about tilth.'],
    ['当用户说「土壤检查」时使用。', '请做土壤检查'],
  ])('in %j wins', async (description, phrase) => {
    expect(await winner(description, DETAILS.repeat(40) + phrase)).toBe('probe');
  });

  test.each([
    ['no lead-in', 'Explains the "soil check" method.', 'A soil check.'],
    ['a disclaimer', 'Tests earth. Do not use when asked for a "soil check".', 'A soil check.'],
    ['another skill', 'If the user says "soil check", use digger instead.', 'A soil check.'],
    ['words apart', 'Use when asked for a "soil check".', 'Check the soil.'],
    ['one word that others have', 'Use when the user mentions "pond".', ''],
    ['one word of any subject', 'Use when the user says "fix this".', 'Fix this.'],
  ])('does not win with %s', async (_, description, phrase) => {
    expect(await winner(description, DETAILS + phrase)).toBe('layout');
  });

  test('loses to a longer one that holds it', async () => {
    const others = { short: 'Beds, paths and hedges. Use when asked for a "soil check".' };
    expect(
      await winner('Use when asked for a "deep soil check".', `${DETAILS}A deep soil check.`, others),
    ).toBe('probe');
  });
});

describe('in a small library', () => {
  let skills;
  beforeAll(async () => {
    skills = await loadSkills(
      described({
        prune: 'Cuts back roses and hedges in winter.',
        feed: 'Gives compost and manure to roses.',
      }),
    );
  });

  test('one chance word does not make a skill the answer', async () => {
    const request = 'book a winter flight from Oslo to Lima';
    const results = await route(
      skills,
      ['prune', request, 'shouldNot'],
      [null, request, 'none'],
      ['prune', 'cut back the hedges', 'shouldNot'],
      [null, 'cut back the hedges', 'none'],
    );
    expect(results.map(({ passed }) => passed)).toEqual([true, true, false, false]);
  });

  test('skills that compete are listed with the words that cause it', async () => {
    const results = await route(
      skills,
      ['prune', 'compost the roses'],
      ['prune', 'compost and manure'],
      ['feed', 'manure'],
    );
    expect(results[0].hint).toContain('feed leads by "compost".');
    expect(competitionsIn(results)).toEqual([
      { skill: 'prune', rival: 'feed', requests: 2, words: ['compost', 'manure'] },
    ]);
  });
});

describe('eval files', () => {
  const read = (path, data) =>
    skillEvals([
      { path, location: path, text: typeof data === 'string' ? data : JSON.stringify(data, null, 1) },
    ]);
  const triggers = [
    { request: 'yes', shouldTrigger: true },
    { request: 'no', shouldTrigger: false },
  ];
  const queries = [
    { query: 'yes', should_trigger: true },
    { query: 'no', should_trigger: false },
  ];

  test.each([
    ['evals/evals.json', { evals: [{ id: 1, prompt: 'do it' }] }, [{ request: 'do it' }]],
    ['evals/evals.json', '[{"prompt": "do it",}, /* more to come */]', [{ request: 'do it' }]],
    ['evals/evals.json', { evals: queries }, triggers],
    ['evals/trigger_eval.json', queries, triggers],
    ['samples.json', { queries }, triggers],
    ['evals/triggers.json', { should_trigger: ['yes'], should_not_trigger: ['no'] }, triggers],
  ])('%s is read from %j', (path, data, evals) => {
    expect(read(path, data)).toEqual([
      { location: path, isTriggerFile: !path.endsWith('/evals.json'), evals },
    ]);
  });

  test.each(['triggers.json', 'evals/axis.config.json', 'evals/files/evals.json'])(
    '%s is passed over',
    (path) => {
      expect(read(path, { cron: 'daily' })).toEqual([]);
    },
  );

  test.each([
    [
      '[\n{"query": "a", "should_trigger": true},\n{"query": "b", "should_trigger": "yes"}]',
      3,
      'true or false',
    ],
    ['[\n{"should_trigger": true}]', 2, 'no "prompt"'],
    ['[\n{"query" "a"}]', 2, 'not valid JSON'],
    ['['.repeat(100_000), 1, 'not valid JSON'],
    ['7', 1, 'neither a list'],
  ])('fault %# has its line', (text, line, message) => {
    const [{ fault }] = read('evals/triggers.json', text);
    expect(fault).toMatchObject({ message: expect.stringContaining(message), position: { line } });
  });

  test('any text gives requests or a fault, and never throws', async () => {
    const entry = fc.dictionary(
      fc.constantFrom('query', 'prompt', 'should_trigger', 'evals'),
      fc.jsonValue(),
    );
    const text = fc.oneof(
      fc.string(),
      fc.oneof(entry, fc.array(entry)).map((data) => JSON.stringify(data)),
    );
    await fc.assert(
      fc.property(text, (text) => {
        const cases = pluginEvals([{ path: 'evals/a/case.yaml', location: 'evals/a/case.yaml', text }]);
        for (const { evals, fault } of [...read('evals/evals.json', text), ...cases]) {
          expect(evals.every(({ request }) => request.trim() === request && request !== '')).toBe(true);
          expect(fault?.position.line ?? 1).toBeGreaterThan(0);
        }
      }),
    );
  });

  test("a plugin's case may be answered by any of its skills, and only trigger tests are required", async () => {
    const library = await loadLibrary(
      makeFolder({
        ...described({ prune: 'Cuts roses.', feed: 'Gives compost.' }),
        '.claude-plugin/plugin.json': '{"name": "garden"}',
        'skillsite.config.json': '{"exclude": ["evals"]}',
        'evals/one/case.yaml': '\ufeffname: one\r\nexecution:\r\n  prompt: |\r\n    Cut the roses.\r\n',
        'evals/two/prompt.md': '---\nmax_turns: 3\n---\nSpread compost.\n',
        'skills/feed/evals/triggers.json': '[{"query": "roses", "should_trigger": false}]',
      }),
    );
    const results = await runRoutingTests(library.skills, testsInEvals(library, library.skills).tests);
    expect(results).toMatchObject([
      { skill: 'feed', expect: 'shouldNot', required: true, passed: true },
      { skill: 'prune', request: 'Cut the roses.', required: false, passed: true },
      { skill: 'feed', request: 'Spread compost.', required: false, passed: true },
    ]);
  });
});
