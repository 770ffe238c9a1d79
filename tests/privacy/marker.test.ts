import { rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAll } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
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
      history: true,
      exclude: EXCLUDED,
      collections: { all: { include: ['open-*', ...shown] } },
      ...(shown[0] && { retired: { old: { replacedBy: shown[0] } } }),
    }),
  };
}

/** Gives the library a past in which the marker is in old names, old versions, old files and messages. */
function changeInPrivate(library, files) {
  const commit = (message, changed, ...gone) => {
    for (const path of gone) rmSync(join(library, path), { recursive: true });
    commitAll(writeFiles(library, changed), message);
  };
  const internal = 'metadata:\n  internal: true';
  const [was, old, gone] = [`was-${MARKER}`, `old-${MARKER}`, `gone-${MARKER}`];
  const text = (name) => ({ description: `${MARKER} ${name}`, intro: `${name} `.repeat(200) });
  commit('Add some', { ...skill(was, text('a')), ...skill(old, text('b')), ...skill(gone, text('c')) });
  commit(`Draft ${MARKER}`, skill('later', { ...text('d'), frontmatter: internal }));
  commit(`Hide ${MARKER}`, {
    ...skill(was, { ...text('a'), frontmatter: internal }),
    ...skill(gone, { ...text('c'), frontmatter: internal }),
  });
  commit('Rename', skill(`new-${MARKER}`, { ...text('b'), frontmatter: internal }), `skills/${old}`);
  commit('Remove', {}, `skills/${gone}`);
  commit(`Publish ${MARKER}`, skill('later'));
  for (const path of ['skills/open-0/.env', 'drafts/plan.md', `skills/${was}/a.md`])
    commit(`Edit ${MARKER}`, { [path]: `${MARKER}!`, 'skills/open-1/note.md': path.replace(MARKER, '') });
  commit(`Agree with ${was}`, { 'skills/open-1/note.md': 'Agreed.' });
  // A folder that is public at first, and that is private today.
  commit('Add an example', { [`skills/open-1/examples/${MARKER}/run.sh`]: `curl https://${MARKER}.io\n` });
  commit('Hide it', internalSkill('skills/open-1/examples', MARKER, 0));
  // A file that only an earlier config left out.
  const settings = JSON.parse(files['skillsite.config.json']);
  const notes = `skills/open-1/${MARKER}.txt`;
  commit('Add notes', { [notes]: MARKER, ...config({ ...settings, exclude: [...EXCLUDED, notes] }) });
  commit('Drop them', config(settings), notes);
  commit(`Reword ${CONTROL}`, { 'skills/open-1/note.md': 'Reworded.' });
}

const holding = (word, outputs) =>
  outputs.filter(([, text]) => text.toLowerCase().includes(word)).map(([name]) => name);

test('a marker in every private place is in no byte of the site, and in no MCP answer', async () => {
  const numRuns = Math.ceil(Number(process.env.FUZZ_RUNS ?? 100) / 50);
  const check = async (plan) => {
    const files = filesOf(plan);
    const library = makeFolder(files);
    commitAll(library, `Add ${MARKER}`);
    changeInPrivate(library, files);
    const { out, stderr, read } = await buildSite(library, ['--allow-errors']);
    const site = siteOutputs(out);
    expect(holding(MARKER, site)).toEqual([]);
    for (const kind of [/\.zip > /, /pagefind.* > /])
      expect(holding(CONTROL, site)).toContainEqual(expect.stringMatching(kind));
    for (const path of ['feed.xml', 'changes/index.html', 'history/open-1/index.html'])
      expect(read(path)).toContain(`Reword ${CONTROL}`);
    expect(stderr).toMatch(/These skills may be internal.*skills\/wide\/SKILL\.md/);
    expect(read('health/index.html')).not.toContain('skills/wide');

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
