import { describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishableFindings } from '../../src/model/finding.ts';
import { isWithin } from '../../src/model/paths.ts';
import { diagnosticOf } from '../../src/validate/diagnostic.ts';
import { fingerprinter } from '../../src/validate/reporters/fingerprints.ts';
import { rules } from '../../src/validate/rule-list.ts';
import { withUpstream } from '../../src/validate/upstream-example.ts';
import { findingsIn, validate } from '../../src/validate/validate.ts';
import { load } from '../library/load.ts';
import { skill, skillText } from '../support/skills.ts';
import { folderOf, libraryOf } from './examples.ts';

const findingsFor = async (files) => findingsIn(await load(files));

describe('a finding that tells of a hidden skill', () => {
  const alike = {
    description: 'Ships a release to production. Use when asked to deploy or roll back an app or a site.',
  };
  const hidden = {
    'skills/a-vault/SKILL.md': skillText('a-vault', alike),
    'skills/a-vault/Keys.md': '# Keys\n',
  };
  const publishable = (findings) =>
    publishableFindings(findings, (location) => isWithin('skills/a-vault', location));

  test.each([
    ['anchor-missing', skill('open', { intro: 'See [it](../a-vault/SKILL.md#nowhere).' })],
    ['link-broken', skill('open', { intro: 'See [it](../a-vault/gone.md).' })],
    ['link-wrong-case', skill('open', { intro: 'See [it](../a-vault/keys.md).' })],
    ['path-wrong-case', skill('open', { intro: 'See `../a-vault/keys.md`.' })],
    ['description-overlap', skill('open', alike)],
    ['name-duplicate', { 'skills/open/SKILL.md': skillText('a-vault') }],
  ])('is withheld: %s', async (id, files) => {
    const findings = (await findingsFor({ ...hidden, ...files })).filter(({ rule }) => rule === id);
    expect(findings.map(({ skill }) => skill.path)).toEqual(['skills/open']);
    expect(publishable(findings)).toEqual([]);
  });

  test.each([
    ['link-broken', 'See [it](../a-valut/SKILL.md).'],
    ['boundary-unknown-skill', 'Not this skill: use `a-valut`.'],
  ])('only loses its suggestion: %s', async (id, intro) => {
    const findings = (await findingsFor({ ...hidden, ...skill('open', { intro }) })).filter(
      ({ rule }) => rule === id,
    );
    expect(findings.map((finding) => diagnosticOf(finding).hint)).toEqual(['Did you mean "a-vault"?']);
    expect(publishable(findings)).toHaveLength(1);
    expect(JSON.stringify(publishable(findings))).not.toContain('a-vault');
  });
});

test.each(rules.filter(({ failing }) => !failing.before))(
  '$id gives plain data, which lists each other skill that it names',
  async (rule) => {
    const library = await libraryOf(rule.failing);
    const finding = findingsIn(library, { targets: rule.targets?.slice(0, 1) }).find(
      (found) => found.rule === rule.id,
    );
    expect(diagnosticOf(JSON.parse(JSON.stringify(finding)))).toEqual(diagnosticOf(finding));

    const { message, hint } = diagnosticOf(finding);
    for (const { name, path } of library.skills.filter(({ path }) => path !== finding.skill?.path)) {
      const left = publishableFindings([finding], (location) => isWithin(path, location)).map(diagnosticOf);
      const naming = new RegExp(`"${name}"|${path}/`);
      if (naming.test(message + hint))
        expect(left.filter((kept) => naming.test(kept.message + kept.hint))).toEqual([]);
    }
  },
);

test('a finding about a vendored file belongs to its skill, and stays an error', async () => {
  const library = await loadLibrary(folderOf(withUpstream({ edited: true }).files));
  expect(findingsIn(library, { skills: library.skills }).map(diagnosticOf)).toMatchObject([
    { rule: 'upstream-mismatch', severity: 'error', skill: 'deploy' },
  ]);
});

test('a fingerprint outlives a change in a count, but not one in a name', async () => {
  const fingerprintOf = async (id, options) =>
    fingerprinter('')((await findingsFor(skill('a', options))).find(({ rule }) => rule === id));
  const long = (lines) => fingerprintOf('body-too-long', { intro: 'Go.\n'.repeat(lines) });
  const broken = (name) => fingerprintOf('link-broken', { intro: `[It](<${name}>)` });
  expect(await long(600)).toBe(await long(1200));
  expect(await broken('step 1 notes.md')).not.toBe(await broken('step 2 notes.md'));
  // Hosts store it, so it must not change from one release to the next.
  expect(await long(600)).toBe('841433f53a456f74210dd4c4483923f6');
});

test('the exported validate sees what a program changed since its last call', async () => {
  const library = await load(skill('a', { intro: 'TODO: write it' }));
  expect(validate(library).map(({ rule }) => rule)).toEqual(['placeholder-left']);
  library.config.rules['placeholder-left'] = 'off';
  expect(validate(library)).toEqual([]);
});
