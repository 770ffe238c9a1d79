import { expect, test } from 'vitest';
import { collectionsOf } from '../../src/library/collections.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { tokenCost } from '../../src/model/tokens.ts';
import { makeFolder } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';

async function collectionWith(settings) {
  const folder = makeFolder({
    'skills/web/css-grid/SKILL.md': skillText('css-grid'),
    'skills/web/css-print/SKILL.md': skillText('css-print', {
      frontmatter: 'disable-model-invocation: true',
    }),
    'skills/(drafts)/idea/SKILL.md': skillText('idea'),
    ...skill('deploy', { frontmatter: 'tags: [Ops]' }),
    ...skill('secret', { frontmatter: 'metadata:\n  internal: true' }),
    ...config({
      collections: { set: settings },
      retired: { ship: { replacedBy: 'launch' }, launch: { replacedBy: 'deploy' } },
    }),
  });
  return collectionsOf(await loadLibrary(folder))[0];
}

test.each([
  [{}, ['css-grid', 'css-print', 'deploy', 'idea']],
  [{ include: ['css-*'] }, ['css-grid', 'css-print']],
  [{ include: ['skills/web/**'] }, ['css-grid', 'css-print']],
  [{ include: ['./skills/web/'] }, ['css-grid', 'css-print']],
  [{ include: ['skills/(drafts)'] }, ['idea']],
  [{ include: ['idea', 'secret'], tags: ['ops'] }, ['deploy', 'idea']],
  [{ include: ['ship'] }, ['deploy']],
  [{ exclude: ['ship', 'css-*'] }, ['idea']],
  [{ include: ['deploy'], exclude: ['ship'] }, ['deploy']],
  [{ exclude: ['css-*'] }, ['deploy', 'idea']],
  [{ tags: ['ops'], exclude: ['deploy'] }, []],
])('%j selects %j', async (settings, names) => {
  const { skills, unmatched } = await collectionWith(settings);
  expect(skills.map((skill) => skill.name)).toEqual(names);
  expect(unmatched).toEqual([]);
});

test('a pattern that fits nothing is reported, and does not select everything', async () => {
  expect(await collectionWith({ include: ['!deploy'], tags: ['opps'] })).toMatchObject({
    skills: [],
    unmatched: [
      { key: 'include', value: '!deploy' },
      { key: 'tags', value: 'opps' },
    ],
  });
});

test('a user-only skill costs a collection nothing', async () => {
  const { skills, tokens } = await collectionWith({ include: ['css-*'] });
  expect(tokens).toBe(tokenCost(skills[0]).always);
});
