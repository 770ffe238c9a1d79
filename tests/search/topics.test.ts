import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { topicsOf } from '../../src/search/topics/topics.ts';
import { validate } from '../../src/validate/validate.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

/** By slug, each topic's skills. A derived member ends with "?". A key of `skills` is a folder under skills/. */
async function topicsIn(skills, files = {}) {
  const entries = Object.entries(skills).map(([folder, text]) => {
    const [description, frontmatter] = [text].flat();
    const options = { description: JSON.stringify(description), frontmatter };
    return [`skills/${folder}/SKILL.md`, skillText(folder.split('/').at(-1), options)];
  });
  const json = Object.entries(files).map(([path, value]) => [path, JSON.stringify(value)]);
  const library = await loadLibrary(makeFolder(Object.fromEntries([...entries, ...json])));
  return Object.fromEntries(
    topicsOf(library).map(({ slug, skills, derived }) => [
      slug,
      skills.map((skill) => skill.name + (derived.has(skill) ? '?' : '')).join(' '),
    ]),
  );
}
const withConfig = (skills, topics) => topicsIn(skills, { 'skillsite.config.json': { topics } });

const SOFTWARE = {
  alpha: ['Checks a change.', 'category: Testing'],
  beta: 'Writes unit tests with Jest.',
  gamma: 'Finds vulnerabilities. Do not use it for unit tests or pytest.',
  delta: 'Writes a threat model.',
  epsilon: 'Drafts a performance review for an employee.',
};

test('our list adds to a declared topic, and reads neither disclaimers nor parts of phrases', async () => {
  expect(await topicsIn(SOFTWARE)).toEqual({
    testing: 'alpha beta?',
    security: 'delta? gamma?',
  });
});

test('categories, folders, tags and plugins are declared topics, in any letter case', async () => {
  const skills = {
    '(billing)/one': 'One.',
    two: ['Two.', 'tags: [C#, Billing]'],
    three: ['Three.', 'tags: [C++]'],
    four: 'Four.',
    five: 'Five.',
  };
  const plugins = [
    { name: 'desk', category: 'office', source: './', skills: ['./skills/four', './skills/five'] },
  ];
  expect(await topicsIn(skills, { '.claude-plugin/marketplace.json': { name: 'acme', plugins } })).toEqual({
    billing: 'one two',
    csharp: 'two',
    cpp: 'three',
    desk: 'five four',
    office: 'five four',
  });
});

test('the groups of skills.sh.json are topics, and a broken file is reported and stops nothing', async () => {
  const skills = { kiln: 'One.', glaze: 'Two.', loom: 'Three.' };
  const groupings = [
    { title: 'Pottery & clay', skills: ['kiln', 'Glaze', 'gone'] },
    { title: 'None', skills: [] },
  ];
  expect(await topicsIn(skills, { 'skills.sh.json': { groupings } })).toEqual({
    'pottery-clay': 'glaze kiln',
  });

  const library = await loadLibrary(
    makeFolder({ ...skill('kiln'), 'skills.sh.json': '{"groupings": [{}]}' }),
  );
  expect(validate(library)).toContainEqual(
    expect.objectContaining({ rule: 'topic-unmatched', file: 'skills.sh.json' }),
  );
});

test('a library on another subject gets topics from the terms that it repeats', async () => {
  expect(
    await topicsIn({
      'feed-culture': 'Guides the feeding of a sourdough culture.',
      'shape-loaf': 'Guides the shaping of sourdough.',
      hollandaise: 'Guides you to a warm butter sauce.',
      'pan-gravy': 'Makes sauces from what is left in the pan.',
    }),
  ).toEqual({ sourdough: 'feed-culture? shape-loaf?', sauce: 'hollandaise? pan-gravy?' });
});

test('Chinese descriptions give topics by our list and by their own terms', async () => {
  expect(
    await topicsIn({
      one: '为函数生成单元测试。',
      two: '为页面编写单元测试。',
      three: '用于起草租赁合同。',
      four: '用于核对合同的条款。',
    }),
  ).toEqual({ testing: 'one? two?', 合同: 'four? three?' });
});

const MARKETING = {
  'cold-email': 'Writes an email that gets a reply from a stranger, with a subject line.',
  'email-sequence': 'Plans each email of a drip campaign, and its subject line.',
  'paywall-upgrade': 'Improves the screen that asks a user to pay.',
  'list-migration': 'Moves subscribers from one provider to another.',
  'brand-voice': 'Sets the tone of a company.',
  'brand-deal': 'Negotiates a fee with an influencer.',
};

test("a word of the library's own makes a topic only where it means one thing, and software's senses are not used", async () => {
  expect(await topicsIn(MARKETING)).toEqual({ email: 'cold-email? email-sequence?' });
});

test("the library's own words come before a subject of our list that they divide", async () => {
  const skills = {
    'seo-audit': 'Finds SEO faults in the titles of a site.',
    'local-seo': 'Plans SEO titles for a shop.',
    'marketing-budget': 'Sets what marketing may spend in a quarter.',
    'marketing-forecast': 'Predicts the marketing spend of a quarter.',
    'ad-campaign': 'Runs advertising on a radio station.',
    'ad-copy': 'Words advertising for radio.',
    weave: 'Threads a loom.',
    carve: 'Cuts oak.',
    kiln: 'Fires clay.',
  };
  expect((await topicsIn(skills)).seo).toBe('local-seo? seo-audit?');
});

test('a derived topic never holds nearly every skill', async () => {
  const skills = ['a', 'b', 'c', 'd', 'e'].map((name) => [`python-${name}`, 'Checks Python.']);
  expect(await topicsIn(Object.fromEntries(skills))).toEqual({});
});

test('a derived topic is no twin of a declared one, or of another', async () => {
  const kiln = 'Fires stoneware in a kiln.';
  const others = { weave: 'Threads a loom.', carve: 'Cuts oak.' };
  const declared = { 'pots/kiln-load': kiln, 'pots/kiln-cool': kiln, ...others };
  expect(Object.keys(await topicsIn(declared))).toEqual(['pots']);
  expect(Object.keys(await topicsIn({ 'kiln-load': kiln, 'kiln-cool': kiln, ...others }))).toHaveLength(1);
});

test('two words that are never apart name a topic together', async () => {
  const skills = {
    'sea-glass-sort': 'Sorts sea glass.',
    'sea-glass-drill': 'Drills sea glass.',
    weave: 'Threads a loom.',
    carve: 'Cuts oak.',
  };
  expect(Object.keys(await topicsIn(skills))).toEqual(['sea-glass']);
});

test('many tags give at most forty topics, and the commonest stay', async () => {
  const skills = Array.from({ length: 100 }, (_, at) => [
    `s${at}`,
    ['One.', `tags: [t${at % 50}, u${at % 3}]`],
  ]);
  const slugs = Object.keys(await topicsIn(Object.fromEntries(skills)));
  expect(slugs).toHaveLength(40);
  expect(slugs.slice(0, 3)).toEqual(['u0', 'u1', 'u2']);
});

test('the config merges, hides, defines and trims topics', async () => {
  expect(
    await withConfig(SOFTWARE, {
      checks: { merge: ['testing'] },
      testing: { merge: ['security'], title: 'Tests' },
      'people-and-careers': { hide: true },
      greek: { include: ['*a'], exclude: ['beta'] },
      empty: { include: ['nothing'] },
    }),
  ).toEqual({ checks: 'alpha beta? delta? gamma?', greek: 'alpha delta gamma' });
});

test('false keeps only what was declared', async () => {
  expect(await withConfig(SOFTWARE, false)).toEqual({ testing: 'alpha' });
});

test.for([true, { 'Code Review': {} }, { '../up': {} }, { testing: { titel: 'Tests' } }])(
  'the setting %j is refused',
  async (topics) => {
    await expect(withConfig(SOFTWARE, topics)).rejects.toThrow(/topics/);
  },
);

test('validate warns of a mistyped slug, and never suggests the category of an internal skill', async () => {
  const folder = makeFolder({
    ...skill('unit', { description: 'Writes unit tests. Use when asked.' }),
    ...skill('hidden', { frontmatter: 'category: skunkworks\nmetadata:\n  internal: true' }),
    'skillsite.config.json': JSON.stringify({
      topics: { testng: { hide: true }, all: { merge: ['skunkwork'] } },
    }),
  });
  const { stdout } = await skillsite(folder, ['validate']);
  expect(stdout).toContain('Did you mean "testing"?');
  expect(stdout).toContain('No published skill has the topic "skunkwork".');
  expect(stdout).not.toContain('skunkworks');
});
