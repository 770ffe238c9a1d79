import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { indexedSkills, mergeIndex } from '../../src/search/build-index.ts';
import { createRanker, searchByMeaning } from '../../src/search/ranker.ts';
import { similarSkills } from '../../src/search/similar-skills.ts';
import { skillTerms } from '../../src/search/skill-terms.ts';
import { repositoryRoot } from '../support/command.ts';
import { skill } from '../support/skills.ts';
import { loadSkills, sampleFiles } from './library.ts';

const buildSearchIndex = (skills) => mergeIndex(indexedSkills(skills), skills.map(skillTerms));

let skills, index, ranker;
beforeAll(async () => {
  skills = await loadSkills();
  index = JSON.parse(JSON.stringify(buildSearchIndex(skills)));
  ranker = createRanker(index);
});
const names = (query) => ranker.search(query).map((hit) => hit.name);

describe('the first hit', () => {
  test.each([
    ['a name, over a skill that says it more often', 'deploy', 'deploy'],
    ['a name with spaces and capitals', 'Deploy Preview', 'deploy-preview'],
    ['a name as a slash command', '/deploy', 'deploy'],
    ['a name run together', 'testdrivendevelopment', 'test-driven-development'],
    ['a name that starts with a stop word', 'wha', 'what-next'],
    ['a name that is also a key of every object', 'constructor', 'constructor'],
    ['a sentence', 'please help, why does my pod keep restarting?', 'kubernetes-debugging'],
    ['a begun word', 'recei', 'bookkeeping'],
    ['a word typed past its stem', 'producti', 'deploy'],
    ['a dropped letter', 'replcas', 'kubernetes-scaling'],
    ['swapped letters', 'legder', 'bookkeeping'],
    ['two typos in a long word', 'kubrenetis scaling', 'kubernetes-scaling'],
    ['a slip in a begun word', 'bokkeep', 'bookkeeping'],
    ['an abbreviation', 'pr', 'review'],
    ['the long form of an abbreviation', 'search engine optimization', 'deploy-preview'],
    ['a name with ".js" run together', 'vuejs', 'what-next'],
    ['a synonym', 'undo', 'deploy'],
    ['the initials of a name', 'tdd', 'test-driven-development'],
    ['two words for one', 'dev container', 'sandbox'],
    ['one word for two', 'stylesheet', 'sandbox'],
    ['a word of when_to_use', 'overdue', 'bookkeeping'],
    ['the subject of a tool', 'frontend', 'what-next'],
    ['a tag', 'finance', 'bookkeeping'],
    ['a word of the body', 'canary', 'deploy'],
    ['an identifier in code', 'drainConnections', 'deploy'],
    ['a part of an identifier', 'drain', 'deploy'],
    ['a heading of a supporting file', 'depreciation', 'bookkeeping'],
    ['a Chinese word', '审查', 'zh-review'],
    ['a Chinese sentence', '帮我看看日志里有什么异常', 'zh-logs'],
    ['one Chinese character', '志', 'zh-logs'],
  ])('for %s', (_, query, name) => {
    expect(names(query)[0]).toBe(name);
  });

  test('is never lost while a name is typed', () => {
    for (const { name } of skills) {
      for (let end = 1; end <= name.length; end++) expect(names(name.slice(0, end))).toContain(name);
      expect(names(name)[0]).toBe(name);
    }
  });
});

describe('the vocabulary', () => {
  let search, links;
  beforeAll(async () => {
    const described = Object.entries({
      steady: 'Mends a flaky suite.',
      'new-things': 'Makes a new thing for a new team.',
    }).map(([name, description]) => skill(name, { description, body: '' }));
    const index = buildSearchIndex(await loadSkills(Object.assign({}, ...described)));
    ({ links } = index);
    ({ search } = createRanker(index));
  });

  test('leads from a symptom to its need, past everyday words', () => {
    expect(search('the new one works on my machine')[0].name).toBe('steady');
  });

  test('leads from two plain words to a need, in either order, and from neither alone', () => {
    const found = (query) => search(query).map(({ name }) => name);
    expect(found('it crashes sometimes')).toEqual(['steady']);
    expect(found('sometimes we get an error')).toEqual(['steady']);
    expect([...found('it smiles sometimes'), ...found('it crashes')]).toEqual([]);
  });

  test('is in the index only where it leads to a skill', () => {
    expect(links.join('\n')).toContain('randomli');
    expect(links.join('\n')).not.toContain('stryker');
  });
});

test('the index is the same from parts that were stored as JSON, or made among other skills', async () => {
  const parts = JSON.parse(JSON.stringify(skills.map(skillTerms)));
  expect(mergeIndex(indexedSkills(skills), parts)).toEqual(index);
  const [alone] = await loadSkills({ 'skills/deploy/SKILL.md': sampleFiles['skills/deploy/SKILL.md'] });
  expect(parts).toContainEqual(skillTerms(alone));
});

describe('with a model', () => {
  const closeTo = (name, cosine) => async () => skills.map((each) => (each.name === name ? cosine : 0));
  const found = async (query, closeness) =>
    (await searchByMeaning(ranker, closeness, query)).map((hit) => hit.name);

  test('a skill that shares no word is found if it is close, and not otherwise', async () => {
    expect(await found('xylophone', closeTo('review', 0.5))).toEqual(['review']);
    expect(await found('xylophone', closeTo('review', 0.15))).toEqual([]);
  });

  test('closeness reorders the matches of a phrase, and leaves those of a keyword', async () => {
    expect((await found('why a pod restarts', closeTo('kubernetes-scaling', 0.6)))[0]).toBe(
      'kubernetes-scaling',
    );
    expect(await found('restarts', closeTo('kubernetes-scaling', 0.6))).toEqual(names('restarts'));
  });
});

test('skills of one name are told apart, and found by their plugin', async () => {
  const listed = ['chat', 'mail'].map((name) => ({ name, source: `./plugins/${name}` }));
  const marketplace = {
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'shop',
      owner: { name: 'Shop' },
      plugins: listed,
    }),
  };
  const plugins = ['chat', 'mail'].map((name) => ({
    [`plugins/${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
    [`plugins/${name}/skills/access/SKILL.md`]: `---\nname: access\ndescription: Lets people in to ${name}.\n---\n`,
  }));
  const { search } = createRanker(buildSearchIndex(await loadSkills(Object.assign(marketplace, ...plugins))));
  expect(search('access').map((hit) => hit.label)).toEqual(['chat:access', 'mail:access']);
  expect(search('mail:access')[0].label).toBe('mail:access');
});

test('what a skill disclaims does not find it', () => {
  expect(names('invoices')).toEqual(['bookkeeping']);
  expect(names('payroll')).toEqual([]);
});

test.each(['', '   ', '?!', 'xylophone', '火山'])('%j finds nothing', (query) => {
  expect(names(query)).toEqual([]);
});

test('a hit carries what a list shows, and the words that matched', () => {
  expect(ranker.search('restarted kuberntes')[0]).toEqual({
    slug: 'kubernetes-debugging',
    name: 'kubernetes-debugging',
    description: 'Finds why a pod restarts, from cluster events and container logs.',
    score: expect.any(Number),
    words: ['kubernetes', 'restarts'],
  });
});

test('any query gives distinct hits, best first and within the limit', async () => {
  const word = fc.oneof(fc.constantFrom('pod', 'deploy', 'the', '审查', 'c'), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.property(fc.array(word), (words) => {
      const hits = ranker.search(words.join(' '), { limit: 3 });
      const scores = hits.map((hit) => hit.score);
      expect(hits.length).toBeLessThanOrEqual(3);
      expect(new Set(hits.map((hit) => hit.slug)).size).toBe(hits.length);
      expect(scores.every((score) => score > 0 && Number.isFinite(score))).toBe(true);
      expect(scores).toEqual(scores.toSorted((left, right) => right - left));
    }),
  );
});

test('the order of the skills changes no ranking', () => {
  const reversed = createRanker(buildSearchIndex(skills.toReversed()));
  for (const query of ['kubernetes', 'd', 'zh']) expect(reversed.search(query)).toEqual(ranker.search(query));
});

test('a library of none or one can be searched', () => {
  expect(createRanker(buildSearchIndex([])).search('deploy')).toEqual([]);
  expect(createRanker(buildSearchIndex(skills.slice(0, 1))).search('ledger')).toHaveLength(1);
});

test('a skill with no frontmatter, or a huge one-word body, is still found', async () => {
  const odd = await loadSkills({
    'skills/bare/SKILL.md': 'Waters the ferns.\n',
    ...skill('blob', { body: `${'y'.repeat(1_000_000)}\n\n${'文'.repeat(300_000)}` }),
  });
  const { search } = createRanker(buildSearchIndex(odd));
  expect([search('fern')[0].name, search('blob')[0].name]).toEqual(['bare', 'blob']);
  expect(search('blob '.repeat(100_000))[0].name).toBe('blob');
});

test('bundled for a browser, with no Node and no Intl, it ranks the same', async () => {
  const { outputFiles } = await build({
    entryPoints: [join(repositoryRoot, 'src/search/ranker.ts')],
    bundle: true,
    platform: 'browser',
    globalName: 'bundle',
    write: false,
  });
  expect(outputFiles[0].text).not.toContain('kubernetes');
  const bundled = runInNewContext(`${outputFiles[0].text}; bundle`, { Intl: undefined }).createRanker(index);
  for (const query of ['k8s pod', '日志异常', 'legder']) {
    expect(JSON.stringify(bundled.search(query))).toBe(JSON.stringify(ranker.search(query)));
  }
});

describe('similarSkills', () => {
  const similarTo = (name) =>
    similarSkills(skills.map(skillTerms))(skills.findIndex((each) => each.name === name)).map(
      (at) => skills[at].name,
    );

  test('offers the most alike first, and never the skill itself', () => {
    expect(similarTo('kubernetes-scaling')[0]).toBe('kubernetes-debugging');
    expect(similarTo('kubernetes-scaling')).not.toContain('kubernetes-scaling');
  });

  test('offers nothing where nothing is alike', () => {
    expect(similarTo('bookkeeping')).toEqual([]);
  });

  test('offers only a few of many', async () => {
    const many = Array.from({ length: 60 }, (_, at) =>
      skill(`garden-${at}`, { description: at % 2 ? 'Prunes roses.' : 'Sows beans.', body: '' }),
    );
    const garden = await loadSkills(Object.assign({}, ...many));
    const similar = similarSkills(garden.map(skillTerms));
    garden.forEach(({ description }, at) => {
      expect(similar(at).map((other) => garden[other].description)).toEqual(Array(4).fill(description));
    });
  });
});
