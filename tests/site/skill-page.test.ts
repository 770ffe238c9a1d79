import { describe, expect, test } from 'vitest';
import { executable } from '../support/folders.ts';
import { attribute, buildSite, deadLinks, findAll, linksIn, textOf, textsOf } from '../support/site.ts';
import { skill, skillText } from '../support/skills.ts';
import { sampleLibrary } from './sample-library.ts';

const factsOf = (page) => {
  const values = textsOf(page, 'dd');
  return Object.fromEntries(textsOf(page, 'dt').map((label, at) => [label, values[at]]));
};

describe('a skill with the skeleton', () => {
  const body = `
## Done:

- The tests pass.

## Notes

Kept.

## Guardrails

- Never force-push.
- Keep commits small.

## 2. Owns

The branch.

## Preflight — read first

Look around.

## Workflow

1. Start.

## When To Use This Skill

Often.

**Not this skill:** these belong elsewhere.

- \`other\` for releases.
`;
  const build = () =>
    buildSite(
      {
        ...skill('main', {
          body,
          intro: 'See [the end](#done) and [the start](../main/SKILL.md#when-to-use-this-skill).',
          frontmatter:
            'when_to_use: After a merge.\nversion: 1.10\nlicense: MIT\nallowed-tools: Bash(git add *), Read\ndisable-model-invocation: true',
        }),
        'skills/main/scripts/run.sh': executable('true\n'),
        ...skill('other'),
      },
      ['--allow-errors'],
    );

  test('is laid out in the fixed order, and its original headings can still be linked to', async () => {
    const site = await build();
    const page = site.page('skills/main/');
    expect(textsOf(page, 'h2')).toEqual([
      'What it can do',
      'When to reach for it',
      'Where it stops',
      'How it works',
      'What it checks first',
      'What it owns',
      'Guardrails',
      'Done when',
      'Files',
      'Related skills',
    ]);
    const [reach, stops, works] = textsOf(page, '.part');
    expect(reach).toMatch(/After a merge\..*Often\.$/s);
    expect(stops).toMatch(/belong elsewhere.*for releases/s);
    expect(works).toMatch(/Notes.*Kept\..*Start\./s);
    expect(textsOf(page, '.never')).toEqual(['Never force-push.']);
    expect(findAll(findAll(page, '.done')[0], 'input')).toHaveLength(1);
    const ids = findAll(page, '*').map((element) => attribute(element, 'id'));
    expect(ids).toEqual(
      expect.arrayContaining(['main', 'done', 'notes', '2-owns', 'preflight--read-first', 'workflow']),
    );
    expect(linksIn(page, '.prose')['the start']).toBe('/skills/main/#when-to-use-this-skill');
    expect(deadLinks(site.out)).toEqual([]);
  });

  test('shows its facts as typed, and why each skill is related', async () => {
    const site = await build();
    expect(factsOf(site.page('skills/main/'))).toMatchObject({
      Version: '1.10',
      Licence: 'MIT from its SKILL.md',
      'Started by': 'The user only',
      'Estimated tokens': expect.stringMatching(/^0 always loaded · \d+ on use · 0 on demand$/),
    });
    expect(textsOf(site.page('skills/main/'), '.reason')).toEqual(['Defers to']);
    expect(textsOf(site.page('skills/other/'), '.reason')).toEqual(['Named by']);
    expect(textsOf(site.page('skills/other/'), 'q')).toEqual(['other for releases.']);
  });
});

test('any other skill is shown as written, with similar skills marked as such', async () => {
  const body = '## Zebra\n\nStripes.\n\n## Guardrails\n\nNone.\n\n## Apple\n\nPips.\n';
  const site = await buildSite(
    {
      ...skill('tune-postgres', { body, description: 'Tunes slow Postgres queries and indexes.' }),
      ...skill('audit-postgres', { body, description: 'Audits Postgres indexes for slow queries.' }),
      ...skill('draw-icons', { body: 'Lines.', description: 'Draws vector icons.' }),
    },
    ['--preset', 'spec'],
  );
  const page = site.page('skills/tune-postgres/');
  expect(textsOf(page, 'h2')).toEqual([
    'What it can do',
    'Zebra',
    'Guardrails',
    'Apple',
    'Files',
    'Related skills',
  ]);
  expect(textsOf(page, '.reason')).toEqual(['Similar']);
  expect(linksIn(page, '.related')).toEqual({ 'audit-postgres': '/skills/audit-postgres/' });
});

test('backticks in a description mark code, and the trail to a nested skill names its parent once', async () => {
  const site = await buildSite({
    ...skill('outer', { description: 'Runs `make <all>` and a lone ` tick. Use when a build is asked for.' }),
    'skills/outer/inner/SKILL.md': skillText('inner'),
  });
  const [lead] = findAll(site.page('skills/outer/'), '.lead');
  expect(textsOf(lead, 'code')).toEqual(['make <all>']);
  expect(textOf(lead)).toContain('Runs make <all> and a lone ` tick.');
  expect(textsOf(findAll(site.page('skills/inner/'), '.trail')[0], 'a')).toEqual(['Skills', 'outer']);
});

test('with --allow-errors a skill that cannot be parsed has a page that says why, and one that cannot be decoded only a finding', async () => {
  const site = await buildSite(
    {
      'skills/wide/SKILL.md': Buffer.from(`\uFEFF${skillText('wide')}`, 'utf16le'),
      'skills/sheets/SKILL.md': '---\nname: Excel / XLSX\ndescription: Use when: cells\n---\nStill shown.\n',
      ...skill('deep', { body: `${'> '.repeat(200)}bottom` }),
    },
    ['--allow-errors'],
  );
  expect(textOf(site.page('health/'))).toMatch(/not UTF-8.*skills\/wide\/SKILL\.md/s);
  expect(() => site.read('skills/wide/SKILL.md')).toThrow('ENOENT');
  expect(textOf(site.page('skills/sheets/'))).toMatch(/cannot install it.*Still shown\./s);
  expect(textOf(site.page('skills/deep/'))).toMatch(/Not rendered.*bottom/s);
  expect(deadLinks(site.out)).toEqual([]);
});

test('a vendored skill shows its source, and an override or a patch its difference', async () => {
  const site = await buildSite(await sampleLibrary(), ['--allow-errors']);
  const patched = site.page('skills/format-code/');
  expect(factsOf(patched)).toMatchObject({
    'Changed here': 'Patched',
    Source: 'basics',
    Licence: 'MIT from the source’s LICENSE',
    Commit: expect.stringMatching(/^[0-9a-f]{10}$/),
  });
  expect(textsOf(patched, '.added')).toContain('+Use tabs.');
  const override = site.page('skills/lint-code/');
  expect(textsOf(override, '.removed')).toEqual(['-- Never skip the checks.']);
  expect(textsOf(override, '.added')).toEqual(['+- Never skip the linter.']);
  expect(linksIn(patched, '.facts').basics).toBe('/sources/basics/');
  expect(site.read(`${linksIn(patched, '.facts').MIT}index.html`)).toContain('MIT License');
  expect(textsOf(site.page('sources/basics/'), 'pre')).toEqual([expect.stringContaining('MIT License')]);
  expect(textsOf(site.page('sources/basics/'), '.badge')).toEqual(
    expect.arrayContaining(['patched', 'overridden']),
  );

  const [nodes, neighbours] = findAll(site.page('skills/deploy-app/'), '.diagram').map((diagram) =>
    findAll(diagram, 'a').map((link) => attribute(link, 'href')),
  );
  expect(nodes).toEqual(['/files/deploy-app/nodes-rollback-md/']);
  expect(neighbours).toEqual(['/skills/migrate-database/']);
  expect(textOf(site.page('health/'))).toMatch(/of 2,000 tokens.*review-zh.*section-missing/s);
});

test("a skill's page shows the requests of its published evals that are meant for it", async () => {
  const evals = [{ prompt: 'Tell me a joke.' }, { prompt: 'Prune <b>my</b> roses.' }];
  const triggers = [
    { query: 'Tidy the garden', should_trigger: true },
    { query: 'Buy roses', should_trigger: false },
  ];
  const site = await buildSite(
    {
      'skillsite.config.json': '{"exclude": ["skills/feed/evals"]}',
      ...skill('prune', { description: 'Cuts back roses.' }),
      ...skill('feed', { description: 'Gives compost to roses.' }),
      'skills/prune/evals/evals.json': JSON.stringify({ evals }),
      'skills/prune/evals/triggers.json': JSON.stringify(triggers),
      'skills/feed/evals/triggers.json': JSON.stringify(triggers),
    },
    ['--preset', 'spec'],
  );
  const [list] = findAll(site.page('skills/prune/'), 'ul').filter(
    (each) => attribute(each, 'class') === 'examples',
  );
  expect(textsOf(list, 'li')).toEqual(['Tidy the garden', 'Prune <b>my</b> roses.']);
  expect(site.read('skills/feed/index.html')).not.toContain('Tidy the garden');
});
