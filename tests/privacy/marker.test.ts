import { posix } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { config, skill } from '../support/skills.ts';
import { mcpOutputs, siteOutputs } from './outputs.ts';
import {
  ENTRY_KINDS,
  EXCLUDED,
  IGNORED,
  internalSkill,
  MARKER,
  otherPrivateFiles,
  SKILL_PARENTS,
} from './private-places.ts';

/** Stands in a published file, to show that the search for the marker would find one. */
const CONTROL = 'wvjqk';
const LINK_FOLDERS = ['skills/open-0', 'skills/open-1/references', 'public', 'guides'];

const plans = fc.record({
  parents: fc.array(fc.constantFrom(...SKILL_PARENTS), {
    minLength: 2 * ENTRY_KINDS,
    maxLength: 2 * ENTRY_KINDS,
  }),
  links: fc.array(fc.tuple(fc.constantFrom(...LINK_FOLDERS), fc.nat(), fc.boolean()), {
    minLength: 60,
    maxLength: 60,
  }),
});

function filesOf({ parents, links }) {
  const names = parents.map((_, index) => `hush${index}-${MARKER}`);
  const secrets = Object.assign(
    {},
    otherPrivateFiles,
    ...parents.map((parent, index) => internalSkill(parent, names[index], index % ENTRY_KINDS)),
  );
  const paths = Object.keys(secrets);
  const linked = links.map(([folder, pick, isToFolder], index) => {
    const path = paths[pick % paths.length];
    return isToFolder && /\/(references|scripts)\//.test(path)
      ? [`${folder}/link-${index}`, symlink(posix.relative(folder, posix.dirname(path)))]
      : [
          `${folder}/link-${index}${posix.extname(path).replace(/\.(?!md$|sh$).*/, '.txt')}`,
          symlink(posix.relative(folder, path)),
        ];
  });
  const shown = names.filter((_, index) => parents[index] === 'skills');
  return {
    // A misspelt name draws a suggestion.
    ...skill('open-0', { intro: `${CONTROL} [a](../${names[0].slice(0, -1)}/SKILL.md)` }),
    ...skill('open-1'),
    ...secrets,
    ...Object.fromEntries(linked),
    '.gitignore': IGNORED.join('\n'),
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'team',
      owner: { name: 'Team' },
      plugins: [
        { name: 'all', source: './', skills: ['open-0', ...shown].map((name) => `./skills/${name}`) },
      ],
    }),
    ...config({
      site: 'https://example.com',
      legacyIndex: true,
      exclude: EXCLUDED,
      collections: { all: { include: ['open-*', ...shown] } },
      ...(shown[0] && { retired: { old: { replacedBy: shown[0] } } }),
    }),
  };
}

const holding = (word, outputs) =>
  outputs.filter(([, text]) => text.toLowerCase().includes(word)).map(([name]) => name);

test('a marker in every private place is in no byte of the site, and in no MCP answer', async () => {
  const numRuns = Math.ceil(Number(process.env.FUZZ_RUNS ?? 100) / 50);
  const check = async (plan) => {
    const files = filesOf(plan);
    const library = makeFolder(files);
    commitAll(library);
    const { out, stderr, read } = await buildSite(library, ['--allow-errors']);
    const site = siteOutputs(out);
    expect(holding(MARKER, site)).toEqual([]);
    for (const kind of [/\.zip > /, /pagefind.* > /])
      expect(holding(CONTROL, site)).toContainEqual(expect.stringMatching(kind));
    expect(stderr).toMatch(/These skills may be internal.*skills\/wide\/SKILL\.md/);
    expect(read('health/index.html')).toContain('skills/wide/SKILL.md');

    const inputs = Object.keys(files)
      .filter((path) => !path.includes(MARKER))
      .flatMap((path) => {
        const [top, name, ...rest] = path.split('/');
        return top === 'skills' ? { name, path: rest.join('/'), query: 'handles work notes' } : [];
      });
    const answers = await mcpOutputs(library, [
      ...inputs,
      { name: `hush0-${MARKER.slice(0, -1)}`, query: 'hush0' },
    ]);
    expect(holding(MARKER, answers)).toEqual([]);
    expect(holding(CONTROL, answers)).not.toEqual([]);
  };
  await fc.assert(fc.asyncProperty(plans, check), { numRuns, endOnFailure: true, unbiased: true });
});
